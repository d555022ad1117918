package handloom.ui;

import handloom.formats.Recordings;
import handloom.ui.start.HeadStart;
import handloom.ui.start.SessionOpener;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.stage.Window;
import javafx.util.Duration;

/** Shows the sample for a moment. The launcher runs it off screen, to learn which classes the window needs. */
final class WarmUp {
    private static final Duration UNTIL_PAINTED = Duration.seconds(2);

    private WarmUp() {}

    static void main() {
        // A system without fonts may never draw, which must not hold up the build.
        CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(() -> System.exit(1));
        Gui.run(() -> new HeadStart(SessionOpener.sample(), Recordings::open), window -> {
            window.open(SessionOpener.sample());
            PauseTransition shown = new PauseTransition(UNTIL_PAINTED);
            shown.setOnFinished(_ -> List.copyOf(Window.getWindows()).forEach(Window::hide));
            var _ = window.settled().thenRunAsync(shown::play, Platform::runLater);
        });
    }
}
