package handloom.ui;

import handloom.BadInputException;
import handloom.Home;
import handloom.formats.Recordings;
import handloom.live.Live;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.tracking.Rehearsal;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.FirstPaint;
import handloom.ui.common.Settings;
import handloom.ui.shell.SystemFilePicker;
import handloom.ui.start.HeadStart;
import handloom.ui.start.SessionOpener;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.stage.Stage;

/** The command line's one way into the window. */
public final class Gui {
    /** JavaFX warns that it is on the class path, and that there is no GPU; users can do nothing about either. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Gui() {}

    /** Shows the sample, and returns when the window is closed and all is saved. */
    public static void showSample() {
        show(SessionOpener.sample());
    }

    /** Shows a recording or a session, and returns when the window is closed and all is saved. */
    public static void show(Path path) {
        if (!Files.exists(path)) {
            throw new BadInputException(path, "no such file or folder");
        }
        run(() -> new HeadStart(path, Recordings::open), window -> window.open(path));
    }

    /** Starts a live run in the window, and returns when that is closed, as it is once the run ends by itself. */
    public static void showLive(Live live, double seconds) {
        run(() -> Recordings::open, window -> window.showLive(live, seconds));
    }

    static void run(Supplier<Function<RecordingSource, Recording>> opening, Consumer<MainWindow> first) {
        JAVAFX_LOG.setLevel(Level.SEVERE);
        Settings settings = new Settings(Home.store().resolve("window.properties"));
        startJavaFx();
        // Starting GTK changes the environment, which can crash native code that reads it on another thread meanwhile.
        Function<RecordingSource, Recording> opener = opening.get();
        try (PackTrackers trackers = new PackTrackers()) {
            CompletableFuture<Boolean> closed = new CompletableFuture<>();
            Session.Services services = new Session.Services(opener, trackers);
            try (MainWindow window = CompletableFuture.supplyAsync(
                            () -> start(first, services, settings, closed), Platform::runLater)
                    .join()) {
                // Any sooner, these would hold up the first pictures.
                CompletableFuture.anyOf(closed, window.settled().thenCompose(_ -> FirstPaint.allowedFor()))
                        .join();
                window.loadIcon();
                preload(trackers);
                closed.join();
            }
        } finally {
            Platform.exit();
        }
    }

    /** JavaFX announces the pulse rate of {@code jvm.options} on standard error, as its first animation is made. */
    private static void startJavaFx() {
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        try {
            Platform.startup(() -> {});
            new PauseTransition().stop();
        } catch (UnsupportedOperationException _) {
            throw new BadInputException("there is no display for the window; `handloom track` and `export` need none");
        } finally {
            System.setErr(err);
        }
    }

    private static MainWindow start(
            Consumer<MainWindow> first,
            Session.Services services,
            Settings settings,
            CompletableFuture<Boolean> closed) {
        Stage stage = new Stage();
        MainWindow window = new MainWindow(stage, services, settings, new SystemFilePicker(stage));
        Platform.setImplicitExit(false);
        stage.setOnHidden(_ -> closed.complete(true));
        first.accept(window);
        stage.show();
        return window;
    }

    /** So that the first box does not wait for the networks. */
    private static void preload(PackTrackers trackers) {
        try {
            Rehearsal.run(trackers.pack(TrackerSettings.DEFAULT.models()), TrackerSettings.DEFAULT);
        } catch (BadInputException _) {
            // The window reports it when tracking starts; until then, everything else works.
        }
    }
}
