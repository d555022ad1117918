package handloom.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.formats.Recordings;
import handloom.formats.text.Names;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import handloom.live.Films;
import handloom.live.Live;
import handloom.live.LiveSetup;
import handloom.live.Shot;
import handloom.live.Source;
import handloom.live.StreamServer;
import handloom.live.TrackedShot;
import handloom.live.Waiting;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.VideoWriter;
import handloom.session.FakeScene;
import handloom.session.Session;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import handloom.ui.camera.CameraViewport;
import handloom.ui.scene.ScenePane;
import handloom.ui.start.SessionOpener;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openWindow() throws Exception {
        desk = new Desk(
                new Session.Services(
                        Recordings::open, new FakeScene().services().trackers()),
                folder.resolve("window.properties"));
    }

    @AfterEach
    void closeWindow() {
        desk.close();
    }

    @Test
    void aStreamIsPreviewedTrackedSentAndRecordedAndItsLossIsTold() throws IOException {
        try (StreamServer server = new StreamServer(StreamServer.Format.MJPEG, 120, folder);
                DatagramSocket osc = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            desk.click("#live");
            desk.type("#address", server.url());
            desk.click("#add");
            desk.awaitText("#state", "160x120");
            ImageView preview = desk.node("#picture", ImageView.class);
            Desk.await(
                    "the preview",
                    () -> preview.getImage() != null
                            && Math.abs(255
                                                    * preview.getImage()
                                                            .getPixelReader()
                                                            .getColor(80, 60)
                                                            .getRed()
                                            - 120)
                                    < 4);
            desk.type("#calibration", "none.toml");
            desk.click("#start");
            desk.awaitText("#refusal", "none.toml: no such file");
            desk.type("#calibration", " ");
            desk.click("#start");
            desk.awaitText("#size", "Average hand size");

            desk.click("#osc");
            desk.type("#address", "127.0.0.1:" + osc.getLocalPort());
            desk.click("#send");
            DatagramPacket packet = new DatagramPacket(new byte[10], 10);
            osc.setSoTimeout(240_000);
            osc.receive(packet);
            assertThat(packet.getData()).asString(StandardCharsets.US_ASCII).isEqualTo("/handloom/");

            Path takes = Files.createDirectory(folder.resolve("takes"));
            desk.picks.add(takes);
            ToggleButton record = desk.node("#record", ToggleButton.class);
            Desk.await("the record button", () -> !record.isDisabled());
            desk.click("#record");
            Waiting.until(
                    "a few pictures",
                    () -> Names.list(takes).stream()
                            .anyMatch(take ->
                                    take.resolve("cam0_timestamps.csv").toFile().length() > 100));
            server.turn(StreamServer.Mood.DEAD);
            desk.awaitText("#warning", "it rejoins when it is back");
            desk.click("#record");
            desk.click("Open it");
            Recording recorded = desk.awaitWorkbench().document().session().recording();
            assertThat(recorded.frameCount()).isGreaterThan(5);
            assertThat(Films.level(recorded.image(3, 0))).isCloseTo(120, within(4));
        }
    }

    /** The sample's first frame, held still, in two of its cameras. */
    private Live stillSample() throws IOException {
        Path sample = SessionOpener.sample();
        List<Source> sources = new ArrayList<>();
        try (Recording recording = Recordings.open(RecordingSource.of(sample))) {
            for (int camera = 0; camera < 2; camera++) {
                Path file = folder.resolve("cam" + camera + ".mp4");
                try (VideoWriter video = new VideoWriter(file, 640, 480, 15, 18)) {
                    for (int frame = 0; frame < 10; frame++) {
                        video.write(recording.image(0, camera));
                    }
                }
                sources.add(Source.parse(file.toString()));
            }
        }
        return new Live(new LiveSetup(sources, sample.resolve("camchain.yaml"), true, "general"));
    }

    @Test
    void theHandIsMeasuredForEachUserAndAMirroredBoxKeepsItsSide() throws IOException {
        List<TrackedShot> shots = new CopyOnWriteArrayList<>();
        Live live = stillSample();
        live.onShot(tracked -> shots.add(
                new TrackedShot(new Shot(0, List.of()), tracked.hands(), tracked.calibration(), tracked.cameras())));
        desk.show(live);
        desk.awaitText("#size", "Hand size measured");
        TrackedShot measured = shots.getLast();
        Hand right = measured.hands().get(Side.RIGHT).hand();
        Box box = HandOutline.box(right, measured.cameras().getFirst());

        shots.clear();
        desk.click("#newUser");
        Waiting.until(
                "a fresh start",
                () -> shots.stream().anyMatch(shot -> shot.calibration().stage() != HandCalibration.Stage.FITTED));

        Point2D plain = desk.at(0, new Vec2(0, 0));
        desk.click("#mirror");
        CameraViewport view = desk.view(0);
        Desk.await("the mirror", () -> view.getScaleX() < 0);
        assertThat(desk.at(0, new Vec2(639, 0)).distance(plain)).isLessThan(1);
        desk.drawBox(0, box);
        Supplier<Optional<TrackedHand>> drawn = () -> shots.stream()
                .flatMap(shot -> shot.hands().values().stream())
                .filter(hand -> hand.origin() == TrackedHand.Origin.EDIT)
                .findFirst();
        Waiting.until("the hand from the box", () -> drawn.get().isPresent());
        Hand restarted = drawn.get().orElseThrow().hand();
        assertThat(restarted.side()).isEqualTo(Side.RIGHT);
        assertThat(HandOutline.box(restarted, measured.cameras().getFirst()).overlap(box))
                .isGreaterThan(0.7);

        ScenePane hands = desk.node("#scene", ScenePane.class);
        double width = Desk.fx(hands::getWidth);
        desk.click("#demo");
        Desk.await("the demo", () -> desk.has("#demoView") && hands.getWidth() > 2 * width);
        Desk.onFx(() -> hands.fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.ESCAPE, false, false, false, false)));
        Desk.await("the way back", () -> !desk.has("#demoView") && hands.getWidth() < 1.2 * width);
        desk.click("#leave");
        Waiting.until("the end of tracking", live.finished()::isDone);
        desk.awaitText("#openSample", "Try the sample");
    }
}
