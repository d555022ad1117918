package handloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.evaluation.Table;
import handloom.formats.Keypoints3d;
import handloom.formats.text.Documents;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Skeleton;
import handloom.session.Edits;
import handloom.session.FakeScene;
import handloom.session.RunDifference;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.Preset;
import handloom.tracking.SolverWeights;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.LineColours;
import handloom.ui.common.Palette;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Plots, runs, layers and evaluation, on a tracker that knows where its hands are. */
class AnalysingTest extends WindowFixture {
    private static final int ODD_FRAME = 61;

    /** The truth is 5 mm from the tracked hand, and 13 mm in one frame. */
    private Path writeTruth(Path file) throws IOException {
        Keypoints3d truth = new Keypoints3d();
        IntStream.range(0, FRAMES).forEach(frame -> truth.put(frame, moved(frame, frame == ODD_FRAME ? 13 : 5)));
        truth.write(file);
        return file;
    }

    private static Hand moved(int frame, double millimetres) {
        Hand hand = FakeScene.hand(frame, RIGHT);
        return hand.with(new HandPose(
                new Rigid(Rotation.IDENTITY, Vec3.X.times(millimetres))
                        .times(hand.pose().worldFromWrist()),
                hand.pose().angles()));
    }

    private void awaitReading(String query, String part) {
        Node node = desk.node(query, Node.class);
        Desk.await(
                "“" + part + "” in " + query,
                () -> String.valueOf(node.getAccessibleText()).contains(part));
    }

    private void clickPlot(String query, int frame) {
        desk.click(
                new Point2D(desk.atFrame(frame, -1).getX(), desk.middleOf(query).getY()));
        awaitFrame(frame);
    }

    @Test
    void plotsShareTheTimelineAndFollowEdits() throws IOException {
        writeTruth(recording.resolve("truth.csv"));
        openAndTrack();
        desk.push(KeyCode.F3);
        clickPlot("#plot-residual", 52);
        awaitReading("#plot-residual", "right 20.0");

        desk.click("#plot-error-button");
        desk.scroll(desk.middleOf("#plot-error"), -1);
        Desk.await(
                "the timeline to zoom",
                () -> bench.document().timeline().window().get().length() < FRAMES);
        clickPlot("#plot-error", ODD_FRAME);
        awaitReading("#plot-error", "right 13.0");

        desk.click("#plot-angle-button");
        desk.choose("#angle", "thumb ip flexion");
        awaitReading("#plot-angle", "right " + Table.number(Math.toDegrees(Skeleton.relaxed(3)), 1));

        desk.push(KeyCode.O);
        Node plot = desk.node("#plot-error", Node.class);
        Desk.await(
                "the absent hand to leave the plot",
                () -> !plot.getAccessibleText().contains("right"));
    }

    @Test
    void layersAndCoverageAreDrawnWhenAskedFor() throws IOException {
        writeTruth(recording.resolve("truth.csv"));
        openAndTrack();
        goTo(40);
        Ink.await(desk, "#scene", Palette.of(RIGHT), false);
        desk.choose("Analyse", "Trails");
        Ink.await(desk, "#scene", Palette.of(RIGHT), true);
        desk.choose("Analyse", "Truth as a ghost");
        Ink.await(desk, "#scene", LineColours.TRUTH, true);
        Ink.await(desk, "#view1", LineColours.TRUTH, true);
        desk.push(KeyCode.H);
        Ink.await(desk, "#view1", LineColours.TRUTH, false);

        desk.push(KeyCode.F6);
        awaitReading("#coverageMap", "2 cameras: 9.");
        Slider distance = desk.node("#distance", Slider.class);
        desk.drag(desk.middleOf("#distance .thumb"), Desk.fx(() -> distance.localToScreen(-5, 5)));
        desk.awaitText("#distanceText", "10 cm");
        awaitReading("#coverageMap", "2 cameras: 4.");
    }

    @Test
    void evaluationMeasuresAChosenTruthAndSavesItsReports() throws IOException {
        openAndTrack();
        desk.push(KeyCode.F5);
        desk.awaitText("#measuring", "Choose a keypoints3d table");
        desk.picks.add(Files.writeString(folder.resolve("notes.csv"), "a,b\n1,2\n"));
        desk.click("#chooseTruth");
        desk.awaitText("#warning", "notes.csv");

        desk.picks.add(writeTruth(folder.resolve("mocap.csv")));
        desk.click("#chooseTruth");
        desk.awaitText("#verdict", "5.10 mm mean error, 100.0% tracked");
        desk.click("61 right: 13.0 mm");
        awaitFrame(ODD_FRAME);

        Path report = Files.writeString(folder.resolve("take-main-evaluation.txt"), "mine");
        desk.picks.add(folder);
        desk.click("#saveReports");
        desk.node("Replace", Button.class);
        assertThat(report).hasContent("mine");
        desk.click("Replace");
        Desk.await(
                "the reports", () -> bench.document().messages().status().get().startsWith("Saved"));
        assertThat(report).content().contains("5.10");
        assertThat(Documents.json(folder.resolve("take-main-evaluation.json")).toString())
                .contains("mkpe_mm");
        assertThat(folder.resolve("take-main-evaluation.html")).content().contains("<svg", "5.10");
    }

    @Test
    void aRunIsAddedComparedAndTrackedAgainInARange() throws Exception {
        FakeScene odd = new FakeScene() {
            @Override
            protected TrackedHand result(int frame, Hand hand, TrackedHand.Origin origin, int views) {
                return super.result(frame, moved(frame, frame == ODD_FRAME ? 30 : frame == 12 ? 20 : 0), origin, views);
            }
        };
        var plain = services.trackers();
        services = new Session.Services(
                services.opener(),
                (film, settings) ->
                        (settings.preset() == Preset.LIVE ? odd.services().trackers() : plain).apply(film, settings));
        restart();
        openAndTrack();
        Edits edits = session().snapshot().edits();
        desk.push(KeyCode.F4);

        desk.picks.add(folder);
        desk.click("#packFolder");
        desk.click("#retrackRun");
        desk.awaitText("#warning", "not a model pack");
        Path pack = Home.resolve("models/general").toAbsolutePath().normalize();
        desk.picks.add(pack);
        desk.click("#packFolder");
        desk.type("#temporalWeight", "much");
        desk.click("#addRun");
        desk.awaitText("#warning", "temporal weight must be a number");

        desk.type("#temporalWeight", "0,5");
        desk.choose("#preset", "live");
        desk.click("#history");
        desk.click(".camera-choice");
        desk.type("#runName", "quick");
        desk.click("#addRun");
        Snapshot added = awaitState(
                "the new run",
                now -> now.runName().equals("quick") && now.trackedFrames(RIGHT).size() == FRAMES);
        assertThat(added.settings())
                .isEqualTo(new TrackerSettings(
                        pack.toString(),
                        Preset.LIVE,
                        added.ofRun("main").settings().detector(),
                        true,
                        false,
                        new SolverWeights(1, 0.5),
                        Set.of(0)));

        desk.click("Frame 12, right, 20.0 mm");
        awaitFrame(12);
        Ink.await(desk, "#view0", LineColours.ALTERNATIVE, true);
        select(new Span(55, 70), RIGHT);
        desk.push(KeyCode.J);
        awaitFrame(ODD_FRAME);

        desk.choose("#preset", "accurate");
        desk.awaitText("#retrackRun", "frames 55 to 70");
        desk.click("#retrackRun");
        Snapshot again =
                awaitState("the range tracked again", now -> now.settings().preset() == Preset.ACCURATE);
        assertThat(RunDifference.largest(again, again.ofRun("main")))
                .extracting(RunDifference::frame)
                .containsExactly(12);
        assertThat(again.edits()).isEqualTo(edits);

        desk.choose("#activeRun", "main");
        awaitState("the first run", now -> now.runName().equals("main"));
        assertThat(Desk.fx(desk.node("#history", CheckBox.class)::isSelected)).isTrue();
        desk.click("#removeRun");
        awaitState("one run", now -> now.runNames().equals(List.of("quick")));
        desk.push(KeyCode.CONTROL, KeyCode.Z);
        awaitState("both runs", now -> now.runNames().size() == 2);
    }
}
