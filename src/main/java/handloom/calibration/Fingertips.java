package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Keypoints2d;
import handloom.formats.text.Numbers;
import handloom.formats.text.Staging;
import handloom.formats.text.TableWriter;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.inference.ModelPack;
import handloom.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Where fingertips are in a recording's pictures, as a person clicked them or as our tracker finds them. */
public final class Fingertips {
    public static final List<Keypoint> ALL =
            List.of(Keypoint.THUMB_TIP, Keypoint.INDEX_TIP, Keypoint.MIDDLE_TIP, Keypoint.RING_TIP, Keypoint.PINKY_TIP);

    private Fingertips() {}

    /** From a {@code keypoints2d} table. */
    public static List<Keypoints2d.Point> read(Path file, Recording recording) {
        List<Keypoints2d.Point> points = Keypoints2d.read(file, recording.rig());
        for (Keypoints2d.Point point : points) {
            if (point.frame() >= recording.frameCount()) {
                throw new BadInputException(
                        file,
                        "has a point in frame " + point.frame() + ", but the recording has " + recording.frameCount()
                                + " frames");
            }
        }
        return points;
    }

    /** Whole or not at all, replacing what is there. */
    public static void write(List<Keypoints2d.Point> points, Rig rig, Path file) {
        Staging.file(file, true, staged -> {
            try (TableWriter table = new TableWriter(staged, Keypoints2d.COLUMNS)) {
                for (Keypoints2d.Point point : points) {
                    table.row(List.of(
                            Integer.toString(point.frame()),
                            TableWriter.asText(rig.cameras().get(point.camera()).name()),
                            point.side().label(),
                            point.keypoint().label(),
                            Numbers.fixed(point.pixel().x(), 2),
                            Numbers.fixed(point.pixel().y(), 2)));
                }
            }
        });
    }

    /** Tracks each camera alone. */
    public static List<Keypoints2d.Point> tracked(
            Recording recording, ModelPack pack, Supply.Listener listener, BooleanSupplier stopped) {
        List<Camera> cameras = recording.rig().cameras();
        Survey survey = new Survey(cameras, new HandSpotter(cameras, pack, recording.framesPerSecond()));
        new RecordedSupply(recording).feed(survey, listener, stopped);
        List<Keypoints2d.Point> points = new ArrayList<>();
        for (Moment moment : survey.moments()) {
            for (int camera = 0; camera < cameras.size(); camera++) {
                for (Side side : Side.values()) {
                    for (Keypoint tip : ALL) {
                        Match match = moment.sightings().get(camera).points().get(HandSpotter.id(side, tip.ordinal()));
                        if (match != null) {
                            points.add(new Keypoints2d.Point(moment.frame(), camera, side, tip, match.pixel()));
                        }
                    }
                }
            }
        }
        return points;
    }
}
