package handloom.live;

import handloom.BadInputException;
import handloom.Closing;
import handloom.calibration.Exposure;
import handloom.calibration.Supply;
import handloom.calibration.Survey;
import handloom.geometry.Camera;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Running cameras as the source of a calibration. */
public final class LiveSupply implements Supply {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration FIRST_PICTURES = Duration.ofSeconds(30);
    private static final double NANOS = 1e9;

    private final Cameras running;
    private final List<Camera> cameras;
    private final double seconds;
    private final double framesPerSecond;
    private final long startNanos = System.nanoTime();
    private int frames;

    /**
     * Starts the cameras, and waits until each has shown its size.
     *
     * @param lenses null where they are to be found
     * @param seconds how long each {@link #feed} lasts
     */
    public LiveSupply(List<Source> sources, @Nullable Path lenses, double seconds, Consumer<String> notices) {
        this.seconds = seconds;
        LiveRig rig = new LiveRig(
                new LiveSetup(sources, lenses, false, TrackerSettings.DEFAULT.models()),
                lenses == null ? _ -> {} : notices);
        running = new Cameras(rig.sources(), false, notices);
        running.start();
        Collection<Frame> first = Closing.onFailure(running, LiveSupply::firstFrames);
        cameras = Closing.onFailure(
                running,
                any -> first.stream()
                        .map(frame -> rig.camera(
                                        frame.camera(),
                                        frame.image().width(),
                                        frame.image().height())
                                .orElseThrow(() -> new BadInputException(
                                        any.names().get(frame.camera()) + " has another size than its calibration")))
                        .toList());
        framesPerSecond = NANOS / Math.max(1, first.iterator().next().periodNanos());
    }

    private static Collection<Frame> firstFrames(Cameras running) {
        Map<Integer, Frame> first = new TreeMap<>();
        long start = System.nanoTime();
        while (first.size() < running.names().size()) {
            Shot shot = take(running);
            if (shot != null) {
                shot.frames().forEach(frame -> first.put(frame.camera(), frame));
            }
            List<Cameras.Status> all = running.status();
            for (int camera = 0; camera < all.size(); camera++) {
                long patience = all.get(camera).health().state() == Health.State.FAILED
                        ? Cameras.GRACE_NANOS
                        : FIRST_PICTURES.toNanos();
                if (!first.containsKey(camera)
                        && (System.nanoTime() - start > patience || (shot == null && running.ended()))) {
                    throw new BadInputException(
                            "no picture came: " + all.get(camera).sentence());
                }
            }
        }
        return first.values();
    }

    private static @Nullable Shot take(Cameras running) {
        try {
            return running.take(POLL);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while waiting for the cameras", e);
        }
    }

    @Override
    public List<Camera> cameras() {
        return cameras;
    }

    @Override
    public double framesPerSecond() {
        return framesPerSecond;
    }

    @Override
    public void feed(Survey survey, Listener listener, BooleanSupplier stopped) {
        long began = System.nanoTime();
        for (double share = 0;
                share < 1 && !stopped.getAsBoolean();
                share = (System.nanoTime() - began) / NANOS / seconds) {
            Shot shot = take(running);
            if (shot != null) {
                Exposure exposure = new Exposure(
                        frames++,
                        shot.frames().stream()
                                .collect(Collectors.toMap(
                                        Frame::camera,
                                        frame -> new Exposure.Still(
                                                frame.image(), (frame.takenNanos() - startNanos) / NANOS))));
                listener.looked(exposure, survey.add(exposure), share);
            } else if (running.ended()) {
                return;
            }
        }
    }

    @Override
    public Exposure again(int frame) {
        return new Exposure(frame, Map.of());
    }

    @Override
    public void close() {
        running.close();
    }
}
