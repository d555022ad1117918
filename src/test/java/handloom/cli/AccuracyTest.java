package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.RealData;
import handloom.formats.Recordings;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.ModelPack;
import handloom.recording.Images;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.synthetic.Headset;
import handloom.synthetic.Panorama;
import handloom.synthetic.Picture;
import handloom.tracking.FrameTracker;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The real networks on real pixels, through the command line, with default settings. */
class AccuracyTest {
    @TempDir
    Path folder;

    private Path session() {
        return folder.resolve("test.handloom");
    }

    private Cli track(Path recording, String... options) {
        Cli cli = Cli.run(Stream.concat(Stream.of("track", recording, "--session", session()), Stream.of(options))
                .toArray());
        cli.succeeded();
        return cli;
    }

    private JsonNode evaluate(Path truth) throws IOException {
        return new ObjectMapper()
                .readTree(Cli.run("eval", session(), "--truth", truth, "--json").succeeded());
    }

    private Snapshot snapshot() {
        try (Session session = Session.read(session(), Recordings::open)) {
            return session.snapshot();
        }
    }

    private static double medianResidualMm(Snapshot snapshot) {
        double[] residuals = snapshot.trackedFrames(Side.RIGHT)
                .frames()
                .mapToDouble(frame -> snapshot.hand(frame, Side.RIGHT).residualMm())
                .sorted()
                .toArray();
        return residuals[residuals.length / 2];
    }

    @ParameterizedTest
    @CsvSource({"mhp-colour, true, 0.99, 10.4", "mhp-fisheye, true, 0.99, 11.5", "mhp-fisheye, false, 0.97, 11.7"})
    void tracksTheOneRightHand(String name, boolean box, double tracked, double errorMm) throws IOException {
        Path recording = RealData.resolve("recordings/" + name);
        track(
                recording,
                box
                        ? new String[] {
                            "--box",
                            Files.readString(recording.resolve("first-box.txt")).strip()
                        }
                        : new String[0]);
        JsonNode scores = evaluate(recording.resolve("truth.csv"));
        assertThat(scores.get("tracked").asDouble()).isGreaterThanOrEqualTo(tracked);
        assertThat(scores.get("mkpe_mm").asDouble()).isBetween(1.0, errorMm);
        assertThat(snapshot().trackedFrames(Side.LEFT).size()).isZero();
    }

    @Test
    void aHandSeenEndOnInOneViewIsNotAlsoTakenForTheOther() {
        TrackerSettings settings = TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.ALL_VIEWS);
        try (ModelPack pack = ModelPack.load(settings.models());
                Recording recording = Recordings.open(RecordingSource.of(RealData.resolve("recordings/mhp-fisheye")))) {
            FrameTracker tracker = new FrameTracker(
                    pack.detector(), pack.estimator(), settings, recording.framesPerSecond(), HandCalibration.NONE);
            for (int frame = 0; frame < 30; frame++) {
                assertThat(tracker.track(recording.views(frame), Map.of())).containsOnlyKeys(Side.RIGHT);
            }
        }
    }

    @Test
    void findsBothHandsInTheSample() throws IOException {
        Path sample = Home.resolve("sample-sessions/headset");
        track(sample);
        JsonNode scores = evaluate(sample.resolve("truth.csv"));
        assertThat(scores.get("tracked").asDouble()).isGreaterThanOrEqualTo(0.95);
        assertThat(scores.get("mkpe_mm").asDouble()).isBetween(1.0, 15.0);
    }

    @Test
    void aCalibrationInBoardSquaresTracksWithEstimatedSizes() {
        assertThat(track(RealData.resolve("recordings/desk-stereo")).err()).contains("sizes are estimated");
        Snapshot snapshot = snapshot();
        assertThat(snapshot.trackedFrames(Side.RIGHT).size()).isGreaterThanOrEqualTo(snapshot.frameCount() * 9 / 10);
        assertThat(snapshot.hand(200, Side.RIGHT).views()).isEqualTo(0b11);
        assertThat(medianResidualMm(snapshot)).isLessThan(7);
    }

    @Test
    void oneCameraIsEnough() {
        track(RealData.resolve("recordings/mhp-colour"), "--cameras", "cam0");
        Snapshot snapshot = snapshot();
        assertThat(snapshot.trackedFrames(Side.RIGHT).size()).isGreaterThanOrEqualTo(snapshot.frameCount() * 9 / 10);
        assertThat(medianResidualMm(snapshot)).isLessThan(5);
    }

    @Test
    void aBoxEachStartsTwoOverlappingHandsInARealHeadsetFrame() throws IOException {
        Path frame = RealData.resolve("recordings/umetrack/frame");
        track(frame, "--box", "0:cam1:left:279,345,402,450", "--box", "0:cam1:right:354,331,434,441");
        JsonNode scores = evaluate(frame.resolve("frame20.json"));
        assertThat(scores.get("tracked").asDouble()).isEqualTo(1);
        assertThat(scores.get("mkpe_mm").asDouble()).isBetween(1.0, 35.0);
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {"apartment", "lab", "workshop", "lobby", "warehouse", "hall", "autoshop_01", "vestibule"})
    void findsNothingInAnEmptyRoom(String name) {
        Panorama room = new Panorama(Picture.of(Images.read(RealData.resolve("backgrounds/" + name + ".jpg"))));
        List<View> views = new ArrayList<>();
        for (Camera camera : Headset.cameras()) {
            Camera turned = camera.at(camera.cameraFromWorld()
                    .times(new Rigid(Rotation.about(Vec3.Y, views.size() * Math.PI / 2), Vec3.ZERO)));
            views.add(new View(views.size(), turned, room.seenBy(turned, 1).expose(1, 0, new Random(1))));
        }
        TrackerSettings settings = TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.ALL_VIEWS);
        try (ModelPack pack = ModelPack.load(settings.models())) {
            assertThat(new FrameTracker(pack.detector(), pack.estimator(), settings, 30, HandCalibration.NONE)
                            .track(views, Map.of()))
                    .isEmpty();
        }
    }
}
