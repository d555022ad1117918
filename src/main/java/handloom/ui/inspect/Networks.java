package handloom.ui.inspect;

import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.session.Snapshot;
import handloom.tracking.Inspector;
import handloom.ui.common.Workers;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The model pack that the window recomputes with. It is not the tracker's copy, so it can be let go at any time. */
public final class Networks {
    private final Recording recording;
    private final Workers workers;
    private volatile boolean closed;
    private @Nullable ModelPack pack;
    private String packName = "";

    public Networks(Recording recording, Workers workers) {
        this.recording = recording;
        this.workers = workers;
    }

    /** Lends an inspector for a run. Blocks; a pack is never closed while it is lent. */
    public synchronized <T> T with(Snapshot run, Function<Inspector, T> work) {
        if (closed) {
            throw new IllegalStateException("the session is closed");
        }
        if (pack == null || !packName.equals(run.settings().models())) {
            release();
            packName = run.settings().models();
            pack = ModelPack.load(packName);
        }
        return work.apply(new Inspector(recording, pack.detector(), pack.estimator(), run.settings()));
    }

    /** Returns at once. */
    public void close() {
        closed = true;
        workers.run(this::release);
    }

    private synchronized void release() {
        if (pack != null) {
            pack.close();
            pack = null;
        }
    }
}
