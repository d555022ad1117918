package handloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.labels.ExportFormat;
import handloom.formats.text.Names;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.session.Edit;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.Span;
import handloom.ui.start.SessionOpener;
import handloom.ui.workbench.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job with nothing faked: the sample's pixels, the networks, the window and the exported file. */
class SampleTest {
    private static final int FRAMES = 40;

    @TempDir
    Path folder;

    @Test
    void oneDraggedBoxBecomesExportedKeypointsOnTheHand() throws Exception {
        Path sample = Files.createDirectory(folder.resolve("headset"));
        for (Path file : Names.list(SessionOpener.sample())) {
            Files.copy(file, sample.resolve(file.getFileName()));
        }
        FirstBox first = FirstBox.of(sample);
        Span span = new Span(first.frame(), first.frame() + FRAMES - 1);
        try (PackTrackers trackers = new PackTrackers();
                Desk desk = new Desk(
                        new Session.Services(Recordings::open, trackers), folder.resolve("window.properties"))) {
            desk.open(sample);
            Workbench bench = desk.awaitWorkbench();
            Session session = bench.document().session();
            // Keeps the test short: the tracker stops where the hand is said to be absent.
            Session.await(session.add(new Edit.Absent(
                    first.side(), new Span(span.last() + 1, session.recording().frameCount() - 1))));
            first.draw(desk, bench);
            Desk.await(
                    "the hand in several views",
                    () -> bench.frame().shown().get().labels().size() > 1);

            desk.push(KeyCode.CONTROL, KeyCode.E);
            desk.choose("#format", "keypoints3d  –  " + ExportFormat.KEYPOINTS3D.description());
            desk.click("#write");
            Desk.await("the export", () -> !desk.has(".dialog-sheet"));
        }

        Keypoints3d exported = Keypoints3d.read(folder.resolve("headset-keypoints3d.csv"));
        Keypoints3d truth = Keypoints3d.read(sample.resolve("truth.csv"));
        double sumMm = 0;
        for (int frame = span.first(); frame <= span.last(); frame++) {
            Map<Keypoint, Vec3> found = exported.at(frame, first.side());
            assertThat(found).hasSize(Keypoint.COUNT);
            sumMm += truth.at(frame, first.side()).entrySet().stream()
                    .mapToDouble(point -> point.getValue().distance(found.get(point.getKey())))
                    .average()
                    .orElseThrow();
        }
        assertThat(sumMm / FRAMES).isLessThan(15);
    }
}
