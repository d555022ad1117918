package handloom.ui;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.live.Live;
import handloom.session.Session;
import handloom.ui.camera.CameraViewport;
import handloom.ui.common.Settings;
import handloom.ui.timeline.TimelineCanvas;
import handloom.ui.workbench.Workbench;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.BaseRobot;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/**
 * The real window under TestFX's mouse and keyboard. Each input returns once the window has had it, so tests wait for
 * events and conditions, never for time.
 */
final class Desk implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 240;

    /** What the file dialogs will answer, in turn. */
    final Deque<Path> picks = new ConcurrentLinkedDeque<>();

    private final FxRobot robot = new FxRobot();
    private final BaseRobot hardware = robot.robotContext().getBaseRobot();
    private final AtomicInteger inputs = new AtomicInteger();
    private final Stage stage;
    private final MainWindow window;
    private volatile Point2D mouse = new Point2D(-1, -1);

    Desk(Session.Services services, Path settings) throws TimeoutException {
        stage = FxToolkit.registerPrimaryStage();
        // TestFX keeps all events of the stage that it knows, and with them every screen that was ever shown.
        FxToolkit.registerStage(Stage::new);
        window = fx(() -> {
            MainWindow made = new MainWindow(
                    stage, services, new Settings(settings), (_, _) -> Optional.ofNullable(picks.poll()));
            stage.setWidth(1366);
            stage.setHeight(740);
            stage.getScene()
                    .addEventFilter(
                            MouseEvent.ANY, event -> mouse = new Point2D(event.getScreenX(), event.getScreenY()));
            Stream.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED, ScrollEvent.SCROLL, KeyEvent.KEY_RELEASED)
                    .forEach(type -> stage.getScene().addEventFilter(type, _ -> inputs.incrementAndGet()));
            stage.show();
            stage.requestFocus();
            return made;
        });
        await("the keyboard's focus", stage::isFocused);
    }

    static <T> T fx(Callable<T> read) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE_SECONDS * 1000L, read);
    }

    static void onFx(Runnable action) {
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE_SECONDS * 1000L, action);
    }

    /** The condition is read on the JavaFX thread. */
    static void await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(
                    Integer.getInteger("handloom.patience", PATIENCE_SECONDS), TimeUnit.SECONDS, () -> fx(condition));
        } catch (TimeoutException e) {
            throw new AssertionError("Waited in vain for " + what, e);
        }
    }

    /** How many of a node's pixels pass a test. */
    static int pixels(Node node, Predicate<Color> test) {
        WritableImage image = node.snapshot(null, null);
        int width = (int) image.getWidth();
        return (int) IntStream.range(0, width * (int) image.getHeight())
                .filter(i -> test.test(image.getPixelReader().getColor(i % width, i / width)))
                .count();
    }

    /** As a drop or the command line would. */
    void open(Path path) {
        onFx(() -> window.open(path));
    }

    void show(Live live) {
        onFx(() -> window.showLive(live, Double.POSITIVE_INFINITY));
    }

    Workbench awaitWorkbench() {
        await("the workbench", () -> workbench().isPresent());
        Workbench bench = fx(this::workbench).orElseThrow();
        await(
                "its pictures",
                () -> !bench.frame().shown().get().hands().cameras().isEmpty());
        return bench;
    }

    Optional<Workbench> workbench() {
        return robot.from(stage.getScene().getRoot())
                .lookup((Node node) -> node instanceof Workbench)
                .tryQueryAs(Workbench.class);
    }

    boolean has(String query) {
        return robot.lookup(query).tryQuery().isPresent();
    }

    /** By CSS selector or by text, once it is there and laid out. */
    <T extends Node> T node(String query, Class<T> type) {
        await(query, () -> has(query));
        return fx(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
            return robot.lookup(query).queryAs(type);
        });
    }

    void awaitText(String query, String part) {
        await(
                "“" + part + "” in " + query,
                () -> robot.lookup(query)
                        .tryQueryAs(Labeled.class)
                        .filter(label -> label.getText().contains(part))
                        .isPresent());
    }

    /** Where an image pixel of a camera is on the screen. */
    Point2D at(int camera, Vec2 pixel) {
        CameraViewport view = view(camera);
        return fx(() -> {
            Vec2 point = view.placement().toScreen(pixel);
            return view.localToScreen(point.x(), point.y());
        });
    }

    CameraViewport view(int camera) {
        return node("#view" + camera, CameraViewport.class);
    }

    /** Where a frame is in a lane of the timeline, or in its ruler for -1. */
    Point2D atFrame(int frame, int lane) {
        TimelineCanvas timeline = node("#timeline", TimelineCanvas.class);
        return fx(
                () -> timeline.localToScreen(timeline.axis().x(frame + 0.5), lane < 0 ? 10 : timeline.top(lane) + 11));
    }

    Point2D middleOf(String query) {
        Node node = node(query, Node.class);
        await(
                query + " to show",
                () -> Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible));
        Bounds bounds = fx(() -> node.localToScreen(node.getLayoutBounds()));
        return new Point2D(bounds.getCenterX(), bounds.getCenterY());
    }

    void move(Point2D to) {
        // A mouse that is already there would not be heard from.
        jump(to.add(1, 0));
        jump(to);
    }

    void jump(Point2D to) {
        Point2D whole = new Point2D(Math.rint(to.getX()), Math.rint(to.getY()));
        hardware.moveMouse(whole);
        await("the mouse at " + whole, () -> mouse.distance(whole) < 0.5);
    }

    void holding(KeyCode modifier, Runnable action) {
        hardware.pressKeyboard(modifier);
        action.run();
        input(1, () -> hardware.releaseKeyboard(modifier));
    }

    void hold(MouseButton button) {
        input(1, () -> hardware.pressMouse(button));
    }

    void letGo(MouseButton button) {
        input(1, () -> hardware.releaseMouse(button));
    }

    void drag(Point2D from, Point2D to) {
        drag(from, to, MouseButton.PRIMARY);
    }

    void drag(Point2D from, Point2D to, MouseButton button) {
        move(from);
        hold(button);
        move(from.midpoint(to));
        move(to);
        letGo(button);
    }

    void drawBox(int camera, Box box) {
        drag(at(camera, new Vec2(box.x0(), box.y0())), at(camera, new Vec2(box.x1(), box.y1())));
    }

    void click(String query) {
        click(middleOf(query));
    }

    void click(Point2D point) {
        move(point);
        hold(MouseButton.PRIMARY);
        letGo(MouseButton.PRIMARY);
    }

    /** Negative notches turn the wheel away from the user. */
    void scroll(Point2D point, int notches) {
        move(point);
        input(Math.abs(notches), () -> hardware.scrollMouse(notches));
    }

    /** One combination, modifiers first. */
    void push(KeyCode... keys) {
        input(keys.length, () -> {
            Stream.of(keys).forEach(hardware::pressKeyboard);
            IntStream.range(0, keys.length).forEach(i -> hardware.releaseKeyboard(keys[keys.length - 1 - i]));
        });
    }

    /** Sets a field's text at once, where the typing is not the point. */
    void fill(String query, Object text) {
        TextField field = node(query, TextField.class);
        onFx(() -> field.setText(text.toString()));
    }

    void type(String query, String text) {
        TextField field = node(query, TextField.class);
        click(query);
        push(KeyCode.CONTROL, KeyCode.A);
        robot.write(text, 0);
        await("the typed text", () -> field.getText().equals(text));
    }

    /** Popups are windows of their own, so TestFX finds and clicks their items. */
    void choose(String opener, String item) {
        await(opener, () -> has(opener));
        // A sheet that has just opened may still move its controls, so a click can miss.
        for (int tries = 0; tries < 5 && robot.listWindows().size() == 1; tries++) {
            onFx(() -> {
                stage.getScene().getRoot().applyCss();
                stage.getScene().getRoot().layout();
            });
            robot.clickOn(opener, Motion.DIRECT);
            for (int waits = 0; waits < 150 && robot.listWindows().size() == 1; waits++) {
                robot.sleep(20);
            }
        }
        await(
                item,
                () -> robot.lookup(item)
                        .match(node -> !stage.equals(node.getScene().getWindow()))
                        .tryQuery()
                        .isPresent());
        robot.clickOn(
                fx(() -> robot.lookup(item)
                        .match(node -> !stage.equals(node.getScene().getWindow()))
                        .<Node>query()),
                Motion.VERTICAL_FIRST);
        await("the popup to close", () -> robot.listWindows().size() == 1);
        robot.targetWindow(stage);
    }

    private void input(int events, Runnable action) {
        int expected = inputs.get() + events;
        action.run();
        await("the input to arrive", () -> inputs.get() >= expected);
    }

    @Override
    public void close() {
        onFx(stage::close);
        window.close();
    }
}
