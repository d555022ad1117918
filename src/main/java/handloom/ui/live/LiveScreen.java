package handloom.ui.live;

import handloom.hand.Side;
import handloom.live.Live;
import handloom.ui.camera.CameraGrid;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.MeshOverlay;
import handloom.ui.camera.SkeletonOverlay;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.common.Messages;
import handloom.ui.common.Screen;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import handloom.ui.editing.EditCommands;
import handloom.ui.scene.ScenePane;
import handloom.ui.scene.SceneViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The screen of a live run: the cameras with their skeletons, beside the skinned hands. */
final class LiveScreen extends SplitPane implements Screen {
    private static final int REPAINT_MILLIS = 8;

    /** Without a GPU, painting takes the cores that tracking needs. */
    private static final int SOFTWARE_REPAINT_MILLIS = 30;

    private final Live live;
    private final Workers serial;
    private final CameraGrid cameras;
    private final ScenePane hands;
    private final HBox tools = new HBox();
    private final HBox status;
    private final Timeline figures;
    private final BooleanProperty demo = new SimpleBooleanProperty();
    private @Nullable DemoWindow demoWindow;
    private boolean disposed;

    /** Where to go when the user stops, opens a recorded session, or the run is over. */
    record Exits(Runnable leave, Consumer<Path> open, Runnable ended) {}

    LiveScreen(Live live, WindowContext context, Workers serial, Commands commands, Exits exits) {
        this.live = live;
        this.serial = serial;
        Workers workers = context.workers();
        DisplayOptions options = DisplayOptions.from(context.settings());
        LiveViewModel model = new LiveViewModel(
                live,
                options,
                workers,
                Platform.isSupported(ConditionalFeature.SCENE3D) ? REPAINT_MILLIS : SOFTWARE_REPAINT_MILLIS);
        CameraGridViewModel grid = model.grid();
        ObjectProperty<Side> hand = new SimpleObjectProperty<>(Side.RIGHT);
        LiveBoxTool boxes = new LiveBoxTool(live, grid, hand);
        grid.tools().add(boxes);
        grid.overlays()
                .addAll(List.of(
                        new MeshOverlay(model.hands(), options, grid, workers),
                        new SkeletonOverlay(model.hands(), options),
                        model::paintBoxes,
                        boxes));
        cameras = new CameraGrid(grid);
        hands = new ScenePane(new SceneViewModel(model.hands(), live.cameras(), grid::upInWorld), workers);
        placePanes();

        BooleanProperty mirror = context.settings().flag("live.mirror", false);
        mirror.subscribe(this::mirror);
        demo.subscribe((_, wanted) -> showDemo(wanted, commands));
        Commands.Group outputs = commands.group(Commands.Heading.FILE);
        new LiveOutputs(live, context, serial, exits.open()).addTo(outputs);
        outputs.add("leave", "Stop live tracking", exits.leave());
        Commands.Group tracking = commands.group(Commands.Heading.TRACK);
        EditCommands.addHands(tracking, hand);
        tracking.add("newUser", "New user: measure the hand again", live::newUser)
                .keys("U");
        Commands.Group view = commands.group(Commands.Heading.VIEW);
        view.toggle("mirror", "Mirror the display", mirror).keys("I");
        view.toggle("demo", "Full-screen demo", demo).keys("F11");
        options.control(grid, commands);
        Fxml.load(tools, "live-tools", commands);

        status = new HBox(label("size", model.size()), label("speed", model.speed()));
        status.getStyleClass().add("status-items");
        figures = new Timeline(new KeyFrame(Duration.seconds(1), _ -> model.updateFigures(demo.get())));
        figures.setCycleCount(Animation.INDEFINITE);
        figures.play();
        model.updateFigures(false);
        listen(context, exits.ended());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its failure is reported here.
    private void listen(WindowContext context, Runnable ended) {
        Executor window = context.workers().window();
        Messages messages = context.messages();
        messages.warning().set("");
        messages.say("Show a hand. If it is not found, drag a box round it.");
        live.onNotice(line -> window.execute(() -> messages.warn(line)));
        live.finished()
                .whenCompleteAsync(
                        (_, failure) -> {
                            if (!disposed) {
                                ended.run();
                            }
                            if (failure != null) {
                                messages.fail(failure);
                            }
                        },
                        window);
    }

    private static Label label(String id, ObservableValue<String> text) {
        Label label = new Label();
        label.setId(id);
        label.getStyleClass().add("spaced");
        label.textProperty().bind(text);
        return label;
    }

    private void placePanes() {
        getItems().setAll(cameras, hands);
        setDividerPositions(0.58);
    }

    /** Only the nodes are flipped. They still get the mouse in their own coordinates, so the data never is. */
    private void mirror(boolean mirrored) {
        Stream.concat(cameras.getChildrenUnmodifiable().stream(), Stream.of(hands))
                .forEach(pane -> {
                    pane.setScaleX(mirrored ? -1 : 1);
                    ((CanvasPane) pane).repaint();
                });
    }

    private void showDemo(boolean wanted, Commands commands) {
        if (wanted) {
            getItems().clear();
            DemoWindow window = new DemoWindow(getScene().getWindow(), hands, cameras, commands);
            demoWindow = window;
            window.setOnHidden(_ -> demo.set(false));
            window.show();
        } else if (demoWindow != null) {
            demoWindow.close();
            demoWindow = null;
            placePanes();
        }
    }

    @Override
    public Node content() {
        return this;
    }

    @Override
    public Node tools() {
        return tools;
    }

    @Override
    public Node status() {
        return status;
    }

    @Override
    public void dispose() {
        disposed = true;
        demo.set(false);
        figures.stop();
        serial.run(live::close);
    }
}
