package handloom.ui;

import static javafx.scene.input.KeyCode.B;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.D;
import static javafx.scene.input.KeyCode.DIGIT0;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.F1;
import static javafx.scene.input.KeyCode.H;
import static javafx.scene.input.KeyCode.K;
import static javafx.scene.input.KeyCode.M;
import static javafx.scene.input.KeyCode.N;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SPACE;
import static javafx.scene.input.KeyCode.T;
import static javafx.scene.input.KeyCode.UP;
import static javafx.scene.input.KeyCode.V;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.session.Span;
import handloom.ui.camera.CameraViewport;
import handloom.ui.camera.Framing;
import handloom.ui.common.Palette;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class SeeingTest extends WindowFixture {
    @Test
    void aBoxLandsOnItsPixelsInAZoomedPannedTurnedAndEnlargedView() {
        openRecording();
        Vec2 pixel = new Vec2(420, 230);
        Point2D cursor = desk.at(1, pixel);
        desk.scroll(cursor, -3);
        assertThat(framing(1).zoom()).isGreaterThan(1.5);
        assertThat(desk.at(1, pixel).distance(cursor)).isLessThan(2);
        desk.drag(cursor, cursor.add(-60, 20), MouseButton.SECONDARY);
        assertThat(desk.at(1, pixel).distance(cursor.add(-60, 20))).isLessThan(2);

        desk.push(T);
        assertThat(List.of(framing(0).quarterTurns(), framing(1).quarterTurns()))
                .containsExactly(0, 1);
        desk.push(SHIFT, T);
        assertThat(framing(0).quarterTurns()).isEqualTo(1);
        desk.push(ENTER);
        assertThat(desk.view(1).getWidth()).isGreaterThan(3 * desk.view(0).getWidth());

        Box box = new Box(400, 200, 460, 270);
        desk.drawBox(1, box);
        awaitDrawnBox(0, 1, RIGHT, box);
        desk.push(DIGIT0);
        assertThat(framing(1).zoom()).isEqualTo(1);

        desk.push(Z);
        goTo(30);
        assertThat(framing(0).centre())
                .isEqualTo(label(session().snapshot(), 30, 0, RIGHT)
                        .orElseThrow()
                        .box()
                        .centre());
    }

    @Test
    void overlaysComeAndGoAndDarkFootageIsLifted() {
        openAndTrack();
        desk.move(desk.middleOf("#approved"));
        Node view = desk.view(1);
        Desk.await("box and skeleton", () -> handPixels(view) > 300);
        int both = Desk.fx(() -> handPixels(view));
        desk.push(B);
        Desk.await("the skeleton alone", () -> handPixels(view) > 0 && handPixels(view) < both);
        desk.push(K);
        Desk.await("nothing", () -> handPixels(view) == 0);
        desk.push(M);
        Desk.await("the mesh", () -> handPixels(view) > both);
        desk.push(H);
        Desk.await("nothing again", () -> handPixels(view) == 0);

        assertThat(Desk.fx(() -> brightness(view))).isCloseTo(20 / 255.0, within(0.02));
        desk.push(N);
        Desk.await("lifted shadows", () -> brightness(view) > 0.4);
    }

    @Test
    void theThreeDPaneShowsAHandBeforeAnyIsTrackedAndOrbitsAndZooms() {
        openRecording();
        Node scene = desk.node("#scene", Node.class);
        Desk.await("the resting hand", () -> handPixels(scene) > 5000);
        int fromBehind = Desk.fx(() -> handPixels(scene));
        Point2D middle = desk.middleOf("#scene");
        desk.drag(middle, middle.add(160, 0));
        Desk.await("the hand from its side", () -> handPixels(scene) < 0.85 * fromBehind);
        desk.scroll(middle, 8);
        Desk.await("the hand from afar", () -> handPixels(scene) < 0.2 * fromBehind);
    }

    @Test
    void keysStepAndPlay() {
        openRecording();
        Stream.of(V, V, F, KeyCode.RIGHT, D, C, KeyCode.LEFT).forEach(desk::push);
        awaitFrame(10);
        Node view = desk.view(0);
        int level = session().recording().image(10, 0).value(320, 120, 0);
        Desk.await("the picture of frame 10", () -> Math.round(255 * brightness(view)) == level);

        Stream.of(UP, UP, SPACE).forEach(desk::push);
        desk.awaitText("#speed", "4×");
        awaitFrame(FRAMES - 1);
        Desk.await(
                "the end of play", () -> !bench.document().playback().playing().get());
        desk.push(SHIFT, SPACE);
        awaitFrame(0);
        Desk.await(
                "the end of play", () -> !bench.document().playback().playing().get());

        select(new Span(30, 39), RIGHT);
        desk.click("#loop");
        List<Integer> frames = new CopyOnWriteArrayList<>();
        Desk.fx(() -> bench.document().timeline().playhead().subscribe(frame -> frames.add(frame.intValue())));
        desk.click("#play");
        Desk.await("several rounds", () -> frames.size() > 25);
        desk.push(SPACE);
        assertThat(frames).allMatch(new Span(30, 39)::contains);
    }

    @Test
    void themeOverlaysTurnsAndLayoutAreRemembered() throws Exception {
        openRecording();
        desk.push(F1);
        desk.node("Next doubtful span", Node.class);
        desk.push(F);
        desk.push(ESCAPE);
        assertThat(Desk.fx(() -> bench.document().frame())).isZero();

        hover(0);
        desk.push(T);
        desk.push(N);
        desk.choose("View", "Light theme");
        Node grid = desk.node(".camera-grid", Node.class);
        Point2D divider =
                Desk.fx(() -> grid.localToScreen(grid.getLayoutBounds().getWidth() + 2, 100));
        desk.drag(divider, divider.add(-200, 0));
        double width = desk.node(".camera-grid", Node.class).getLayoutBounds().getWidth();
        assertThat(width).isLessThan(700);

        restart();
        openRecording();
        assertThat(desk.node(".camera-grid", Node.class).getLayoutBounds().getWidth())
                .isCloseTo(width, within(4.0));
        assertThat(framing(0).quarterTurns()).isEqualTo(1);
        Node view = desk.view(0);
        Node timeline = desk.node(".timeline-pane", Node.class);
        Desk.await("lifted footage in a light window", () -> brightness(view) > 0.4 && brightness(timeline) > 0.8);
    }

    private Framing framing(int camera) {
        CameraViewport view = desk.view(camera);
        return Desk.fx(() -> view.placement().framing());
    }

    private static double brightness(Node node) {
        WritableImage image = node.snapshot(null, null);
        return image.getPixelReader()
                .getColor((int) image.getWidth() / 2, (int) image.getHeight() / 4)
                .getBrightness();
    }

    /** How many pixels have the right hand's hue. */
    private static int handPixels(Node node) {
        return Desk.pixels(
                node,
                colour -> colour.getSaturation() > 0.4
                        && Math.abs(colour.getHue() - Palette.of(RIGHT).getHue()) < 10);
    }
}
