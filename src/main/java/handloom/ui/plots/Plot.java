package handloom.ui.plots;

import handloom.session.Edit;
import handloom.session.Edits;
import handloom.session.FrameSet;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.ui.common.Changes;
import handloom.ui.common.LatestJob;
import handloom.ui.document.SessionViewModel;
import handloom.ui.timeline.TimelineViewModel;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One plot. While it is shown, it measures the frames in sight and summarises them, off the window's thread. */
final class Plot {
    /** The networks are run this many frames either side of the playhead. */
    static final int NETWORK_REACH = 500;

    /** A change moves the pinned poses and the accelerations this many frames away, at most. */
    private static final int CHANGE_REACH = 16;

    private static final long STEP_NANOS = 50_000_000;

    final Measure measure;
    final BooleanProperty chosen;
    final IntegerProperty columns = new SimpleIntegerProperty();
    final ObjectProperty<Optional<Drawing>> drawing = new SimpleObjectProperty<>(Optional.empty());

    private final PlotsViewModel plots;
    private final LatestJob job;

    // Only the job touches this.
    private @Nullable Kept kept;

    /** @param atPlayhead each line's value there */
    record Drawing(Summary summary, List<Float> atPlayhead, boolean complete) {}

    private record Kept(Probe probe, Snapshot snapshot, Traces traces) {}

    Plot(Measure measure, BooleanProperty chosen, PlotsViewModel plots) {
        this.measure = measure;
        this.chosen = chosen;
        this.plots = plots;
        job = new LatestJob(plots.document.workers());
        Changes.on(this::refresh, chosen, columns);
    }

    void refresh() {
        SessionViewModel document = plots.document;
        if (!plots.shown.getValue() || !chosen.get() || columns.get() < 1) {
            job.cancel();
            return;
        }
        Snapshot snapshot = document.snapshot().get();
        Probe probe = plots.probe(measure);
        TimelineViewModel.Window window = document.timeline().window().get();
        Span inSight = new Span(
                (int) window.start(),
                Math.min(snapshot.frameCount(), (int) Math.ceil(window.start() + window.length())) - 1);
        int playhead = document.frame();
        int count = columns.get();
        boolean costly = measure == Measure.REPROJECTION;
        // The tracker and playback have first call on the decoders.
        boolean held = costly
                && (document.progress().get().running()
                        || document.playback().playing().get());
        int middle = Math.max(inSight.first(), Math.min(inSight.last(), playhead));
        Span wanted = costly
                ? new Span(
                        Math.max(inSight.first(), middle - NETWORK_REACH),
                        Math.min(inSight.last(), middle + NETWORK_REACH))
                : inSight;
        job.submit(
                () -> {
                    Traces traces = traces(probe, snapshot);
                    long end = System.nanoTime() + STEP_NANOS;
                    boolean complete = traces.measure(
                            wanted,
                            frame -> probe.at(snapshot, frame, plots.networks),
                            () -> !held && System.nanoTime() - end < 0);
                    return new Drawing(traces.summary(inSight, count), traces.at(playhead), complete);
                },
                drawn -> {
                    drawing.set(Optional.of(drawn));
                    if (!drawn.complete && !held) {
                        refresh();
                    }
                });
    }

    /** Keeps the values that still hold. */
    private Traces traces(Probe probe, Snapshot now) {
        Traces traces;
        if (kept != null && kept.probe.equals(probe) && sameRun(kept.snapshot, now)) {
            traces = kept.traces;
            now.changedSince(kept.snapshot)
                    .plus(edited(kept.snapshot.edits(), now.edits()))
                    .widened(CHANGE_REACH, now.frameCount())
                    .spans()
                    .forEach(traces::forget);
        } else {
            traces = new Traces(probe.lines(now), now.frameCount());
        }
        kept = new Kept(probe, now, traces);
        return traces;
    }

    /** The frames of the edits that came or went; an approval moves no hand. */
    private static FrameSet edited(Edits before, Edits after) {
        if (before.equals(after)) {
            return FrameSet.EMPTY;
        }
        Set<Edit> old = new HashSet<>(before.all());
        Set<Edit> current = new HashSet<>(after.all());
        return FrameSet.of(Stream.concat(old.stream(), current.stream())
                .filter(edit -> !(edit instanceof Edit.Approved) && old.contains(edit) != current.contains(edit))
                .map(Edit::span)
                .toList());
    }

    private static boolean sameRun(Snapshot one, Snapshot other) {
        return one.runName().equals(other.runName())
                && one.settings().equals(other.settings())
                && one.calibration().equals(other.calibration());
    }
}
