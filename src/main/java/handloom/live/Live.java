package handloom.live;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.hand.Side;
import handloom.inference.ModelPack;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tracks hands in running cameras, on a thread of its own. Opening, closing, and starting or stopping a recording or
 * OSC all block, and report bad input in one line.
 */
public final class Live implements AutoCloseable {
    private static final Duration TURN = Duration.ofMillis(50);

    private final Notices notices = new Notices();
    private final TrackerSettings settings;
    private final LiveRig rig;
    private final Cameras cameras;
    private final ModelPack pack;
    private final ShotTracker tracker;
    private final Meter meter;
    private final List<Consumer<TrackedShot>> listeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private final AtomicReference<@Nullable OscSender> osc = new AtomicReference<>();
    private volatile @Nullable Recorder recorder;
    private volatile boolean stopping;
    private boolean started;
    private boolean closed;

    public Live(LiveSetup setup) {
        settings = setup.settings();
        rig = new LiveRig(setup, notices::once);
        rig.requirePoses();
        cameras = new Cameras(rig.sources(), setup.loop(), notices);
        meter = new Meter(cameras.names().size());
        pack = ModelPack.load(settings.models());
        tracker = new ShotTracker(rig, pack, settings);
    }

    /** Runs for so many seconds from the first shot on, which may be infinitely many. */
    public synchronized void start(double seconds) {
        if (closed) {
            return;
        }
        started = true;
        cameras.start();
        Cameras.daemon("live-tracker", () -> {
            try {
                run(seconds);
                finished.complete(null);
            } catch (InterruptedException | RuntimeException | Error e) {
                finished.completeExceptionally(e);
            }
        });
    }

    private void run(double seconds) throws InterruptedException {
        Long firstNanos = null;
        while (!stopping && (firstNanos == null || System.nanoTime() - firstNanos < seconds * 1e9)) {
            boolean ended = cameras.ended();
            Shot shot = cameras.take(TURN);
            if (shot != null) {
                firstNanos = firstNanos == null ? shot.takenNanos() : firstNanos;
                publish(tracker.track(shot));
            } else if (ended) {
                return;
            }
        }
    }

    private void publish(TrackedShot tracked) {
        meter.add(tracked.shot(), tracked.hands().keySet(), System.nanoTime());
        OscSender sender = osc.get();
        if (sender != null) {
            sender.send(tracked.hands());
        }
        Recorder recording = recorder;
        if (recording != null) {
            recording.add(tracked);
        }
        if (tracked.calibration().stage() == HandCalibration.Stage.FITTED) {
            tracked.calibration().notice().ifPresent(notices::once);
        }
        listeners.forEach(listener -> listener.accept(tracked));
    }

    /** Completes when the time is up, the files have ended or it is stopped; fails with whatever broke tracking. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** In the calibration's units, and at a likely size while they have sent nothing. */
    public List<Camera> cameras() {
        return rig.cameras();
    }

    public LiveFigures figures() {
        return meter.figures(cameras.status());
    }

    /** Hears every result on the tracker's thread, so it must not wait. */
    public void onShot(Consumer<TrackedShot> listener) {
        listeners.add(listener);
    }

    /** Hears the latest one-line remarks at once, and later ones on background threads. */
    public void onNotice(Consumer<String> listener) {
        notices.listen(listener);
    }

    /** Starts a hand afresh from a box in the next picture of a camera. */
    public void startFrom(Side side, int camera, Box box) {
        tracker.startFrom(side, camera, box);
    }

    /** Forgets the hands and their size. */
    public void newUser() {
        tracker.newUser();
    }

    /** Sends to {@code HOST:PORT} from now on, or with null no longer. */
    public void sendOsc(@Nullable String address) {
        OscSender old = osc.getAndSet(address == null ? null : new OscSender(address, notices));
        if (old != null) {
            old.close();
        }
    }

    public boolean sendingOsc() {
        return osc.get() != null;
    }

    public boolean recording() {
        return recorder != null;
    }

    /** Into a new or empty folder. */
    public synchronized void startRecording(Path folder) {
        stopRecording();
        Recorder fresh = new Recorder(folder, rig, cameras.names(), notices);
        cameras.taps().add(fresh);
        recorder = fresh;
    }

    /** Empty if nothing was being recorded, or no picture came. */
    public synchronized Optional<Recorded> stopRecording() {
        Recorder recording = recorder;
        if (recording == null) {
            return Optional.empty();
        }
        cameras.taps().remove(recording);
        recorder = null;
        return recording.finish(settings);
    }

    /** Asks tracking to end, without waiting. */
    public void stop() {
        stopping = true;
    }

    /** Lets go of the cameras, and finishes any recording. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        stop();
        if (started) {
            finished.exceptionally(_ -> null).join();
        }
        finished.complete(null);
        try (pack) {
            cameras.close();
            sendOsc(null);
            stopRecording().ifPresent(recorded -> notices.accept(recorded.sentence() + "."));
        }
    }
}
