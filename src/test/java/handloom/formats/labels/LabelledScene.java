package handloom.formats.labels;

import handloom.formats.Recordings;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.recording.NumberedClips;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A session of 20 frames and two cameras: a right hand that drifts across, missing in frames 8 and 9, and a left hand from frame 15. */
public final class LabelledScene {
    /** Hard on spreadsheets and on XML. */
    public static final String SECOND_CAMERA = "=a&b,'c'";

    private LabelledScene() {}

    public static Hand hand(int frame, Side side) {
        if (side == Side.LEFT ? frame < 15 : frame == 8 || frame == 9) {
            return null;
        }
        Rigid place = new Rigid(
                Rotation.about(Vec3.Y, 0.08 * frame), new Vec3(side == Side.LEFT ? -20 : 60 + frame, -80, 600));
        return new Hand(side, HandShape.GENERIC, Skeleton.relaxedPose(place));
    }

    /** Makes the folder {@code recording} and returns the session beside it. */
    public static Path create(Path folder, Edit... edits) throws IOException {
        Path recording = Files.createDirectory(folder.resolve("recording"));
        NumberedClips.video(recording.resolve("0.mp4"), 0, 20);
        NumberedClips.video(recording.resolve(SECOND_CAMERA + ".mp4"), 100, 20);
        Calibrations.write(NumberedClips.rig("0", SECOND_CAMERA), recording.resolve("calibration.toml"));
        Path file = folder.resolve("scene.handloom");
        try (Session session = Session.createImported(
                file,
                RecordingSource.of(recording),
                "main",
                LabelledScene::hand,
                new Session.Services(Recordings::open, (_, _) -> null))) {
            Session.await(session.apply("Edits", List.of(edits), List.of()));
        }
        return file;
    }
}
