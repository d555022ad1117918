package handloom.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.formats.Keypoints3d;
import handloom.geometry.Box;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.FakeScene;
import handloom.session.Session;
import handloom.tracking.TrackerSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaperTablesTest {
    @Test
    void everyRowSaysWhatItWasMeasuredOnAndHowMuchWasTracked() {
        Session.Services fake = new FakeScene().services();
        Keypoints3d truth = new Keypoints3d();
        for (int frame = 0; frame < 20; frame++) {
            truth.put(
                    frame,
                    Side.RIGHT,
                    Keypoint.WRIST,
                    FakeScene.hand(frame, Side.RIGHT).keypoints()[0].plus(new Vec3(3, 4, 0)));
        }
        Sequence sequence = new Sequence(
                        "drift",
                        false,
                        fake.opener().apply(null),
                        truth,
                        List.of(new Edit.DrawnBox(0, 1, Side.RIGHT, new Box(0, 0, 90, 90))))
                .upTo(20);
        List<TrackerSettings> tried = new ArrayList<>();
        PaperTables tables = new PaperTables(
                new Trials(
                        (recording, settings) -> {
                            tried.add(settings);
                            return fake.trackers().apply(recording, settings);
                        },
                        _ -> {}),
                List.of("pack"));

        tables.addNetworks(sequence);
        assertThat(tried)
                .extracting(settings ->
                        settings.calibrateHand() + " " + settings.history() + " " + settings.ignoredCameras())
                .containsExactly(
                        "true true []",
                        "true true [0]",
                        "true false []",
                        "true false [0]",
                        "false true []",
                        "false true [0]");
        tables.addMotion(sequence, "slow motion");
        assertThat(tables.tables().get(2).markdown())
                .contains(
                        "paper, on other data",
                        "| slow motion, pack | drift, rendered | 100.0% | 5.0 | 0.02 | 0.02 | 11.8, 3.8, 2.3 |");
    }
}
