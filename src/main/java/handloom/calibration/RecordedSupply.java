package handloom.calibration;

import handloom.geometry.Camera;
import handloom.image.Scratch;
import handloom.recording.Recording;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All of a recording, or an even sample of a long one. */
public record RecordedSupply(Recording recording) implements Supply {
    @Override
    public List<Camera> cameras() {
        return recording.rig().cameras();
    }

    @Override
    public double framesPerSecond() {
        return recording.framesPerSecond();
    }

    @Override
    public void feed(Survey survey, Listener listener, BooleanSupplier stopped) {
        int frames = recording.frameCount();
        int burst = survey.spotter().burst();
        int stride = (frames - 1) / survey.spotter().frameBudget(cameras().size()) + 1;
        List<Scratch> memories = Scratch.several(cameras().size());
        for (int frame = 0; frame < frames && !stopped.getAsBoolean(); frame++) {
            if (frame / burst % stride == 0) {
                if (stride > 1 && frame > 0 && frame % burst == 0 && cameras().size() > 1) {
                    survey.look(exposure(frame - 1, memories));
                }
                Exposure exposure = exposure(frame, memories);
                listener.looked(exposure, survey.add(exposure), (frame + 1.0) / frames);
            }
        }
    }

    @Override
    public Exposure again(int frame) {
        return exposure(frame, Scratch.several(cameras().size()));
    }

    private Exposure exposure(int frame, List<Scratch> memories) {
        return new Exposure(
                frame,
                IntStream.range(0, cameras().size())
                        .parallel()
                        .boxed()
                        .flatMap(camera -> Stream.ofNullable(recording.image(frame, camera, memories.get(camera)))
                                .map(image ->
                                        Map.entry(camera, new Exposure.Still(image, recording.seconds(frame, camera)))))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Override
    public void close() {
        recording.close();
    }
}
