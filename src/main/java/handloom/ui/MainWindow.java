package handloom.ui;

import handloom.Daemons;
import handloom.live.Live;
import handloom.session.Session;
import handloom.ui.calibrate.CalibrateMode;
import handloom.ui.common.Commands;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Messages;
import handloom.ui.common.Screen;
import handloom.ui.common.Settings;
import handloom.ui.common.Sheets;
import handloom.ui.common.Theme;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import handloom.ui.live.LiveMode;
import handloom.ui.shell.Shell;
import handloom.ui.start.OpenCommands;
import handloom.ui.start.RecentSessions;
import handloom.ui.start.SessionOpener;
import handloom.ui.start.StartScreen;
import handloom.ui.workbench.Workbench;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;

/** The one window: the workbench while a session is open, and the start screen otherwise. */
public final class MainWindow implements AutoCloseable {
    private final Stage stage;
    private final ExecutorService background = Executors.newCachedThreadPool(Daemons.named("window-background"));
    private final ExecutorService opening = Executors.newSingleThreadExecutor(Daemons.named("window-opening"));
    private final WindowContext context;
    private final RecentSessions recent;
    private final SessionOpener opener;
    private final BooleanProperty light;
    private final Shell shell;
    private final LiveMode liveMode;
    private final CalibrateMode calibrateMode;

    /** Call it on the JavaFX thread. */
    public MainWindow(Stage stage, Session.Services services, Settings settings, FilePicker files) {
        this.stage = stage;
        Messages messages = new Messages();
        Workers workers = new Workers(background, Platform::runLater, messages::fail);
        context = new WindowContext(workers, settings, messages, new Sheets(), files);
        light = settings.flag("theme.light", false);
        light.subscribe(Theme::use);
        recent = new RecentSessions(settings);
        opener = new SessionOpener(services, workers.on(opening), messages, context.sheets(), files, recent);
        liveMode = new LiveMode(
                context,
                workers.on(opening),
                opener,
                screen -> show(screen, "Live – "),
                () -> show(opener.current().get()));
        calibrateMode = new CalibrateMode(
                context,
                workers.on(opening),
                opener,
                screen -> show(screen, "Calibrate – "),
                () -> show(opener.current().get()));
        shell = new Shell(messages, context.sheets());
        shell.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles() && !context.sheets().isVisible()) {
                event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            }
        });
        shell.setOnDragDropped(event -> {
            opener.openDropped(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
        });
        opener.current().subscribe(session -> show(session));
        placeStage(settings);
    }

    /** A recording or a session. */
    public void open(Path path) {
        opener.open(path);
    }

    /** Completes once nothing is being opened, and what came of it has been laid out. For any thread. */
    CompletableFuture<Void> settled() {
        CompletableFuture<Void> settled = new CompletableFuture<>();
        Runnable check = () -> {
            if (!opener.busy().getValue()) {
                settled.complete(null);
            }
        };
        Platform.runLater(() -> {
            stage.getScene().addPostLayoutPulseListener(check);
            Platform.requestNextPulse();
        });
        return settled.thenRunAsync(() -> stage.getScene().removePostLayoutPulseListener(check), Platform::runLater);
    }

    /** Decodes it on the calling thread, so it is not for the JavaFX thread. */
    void loadIcon() {
        Image icon = new Image(
                Objects.requireNonNull(MainWindow.class.getResource("icon.png")).toString());
        Platform.runLater(() -> stage.getIcons().add(icon));
    }

    /** Starts a live run, and closes the window if that ends by itself. */
    public void showLive(Live live, double seconds) {
        liveMode.show(live, seconds, stage::close);
    }

    /** Blocks until all is saved, so it is not for the JavaFX thread. */
    @Override
    public void close() {
        CompletableFuture.runAsync(opener::closeAll, opening).join();
        context.settings().save();
    }

    private void show(Optional<Session> session) {
        show(
                commands -> session.isPresent()
                        ? new Workbench(session.get(), context, commands, opener::reopen)
                        : new StartScreen(opener, recent, commands),
                session.map(open -> open.source().path().getFileName() + " – ").orElse(""));
    }

    private void show(Function<Commands, Screen> screens, String title) {
        Commands commands = new Commands();
        new OpenCommands(opener, context.files()).addTo(commands);
        liveMode.addCommands(commands);
        calibrateMode.addCommands(commands);
        Screen screen = screens.apply(commands);
        commands.group(Commands.Heading.VIEW).toggle("light", "Light theme", light);
        commands.group(Commands.Heading.FILE).add("quit", "Quit", stage::close).keys("Shortcut+Q");
        shell.show(screen, commands);
        stage.setTitle(title + "Handloom");
    }

    /** At the size that it last had, if that fits this screen. */
    private void placeStage(Settings settings) {
        Rectangle2D room = javafx.stage.Screen.getPrimary().getVisualBounds();
        stage.setScene(new Scene(shell));
        stage.setMinWidth(Math.min(900, room.getWidth()));
        stage.setMinHeight(Math.min(520, room.getHeight()));
        stage.setWidth(Math.max(stage.getMinWidth(), Math.min(room.getWidth(), settings.number("window.width", 1440))));
        stage.setHeight(
                Math.max(stage.getMinHeight(), Math.min(room.getHeight(), settings.number("window.height", 900))));
        stage.setX(room.getMinX() + (room.getWidth() - stage.getWidth()) / 2);
        stage.setY(room.getMinY() + (room.getHeight() - stage.getHeight()) / 2);
        stage.setMaximized(settings.flag("window.maximised", false).get());
        stage.setOnHiding(_ -> {
            settings.put("window.maximised", stage.isMaximized());
            if (!stage.isMaximized()) {
                settings.put("window.width", stage.getWidth());
                settings.put("window.height", stage.getHeight());
            }
            shell.dispose();
        });
    }
}
