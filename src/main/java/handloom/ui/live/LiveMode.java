package handloom.ui.live;

import handloom.live.Live;
import handloom.session.Session;
import handloom.ui.common.Commands;
import handloom.ui.common.Screen;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import handloom.ui.start.SessionOpener;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The window's way into live tracking and out of it. */
public final class LiveMode {
    private final WindowContext context;
    private final Workers serial;
    private final SessionOpener opener;
    private final Consumer<Function<Commands, Screen>> show;
    private final Runnable goBack;
    private @Nullable Live shown;

    /**
     * @param serial runs one job at a time, and all of them before the program ends. So a camera is let go before it is
     *     opened again, and a recording is always finished.
     * @param goBack shows the open session again, or the start screen
     */
    public LiveMode(
            WindowContext context,
            Workers serial,
            SessionOpener opener,
            Consumer<Function<Commands, Screen>> show,
            Runnable goBack) {
        this.context = context;
        this.serial = serial;
        this.opener = opener;
        this.show = show;
        this.goBack = goBack;
    }

    public void addCommands(Commands commands) {
        commands.group(Commands.Heading.FILE)
                .add("live", "Track live cameras…", () -> {
                    if (shown != null && !shown.finished().isDone()) {
                        goBack.run();
                    }
                    context.sheets()
                            .show(new LiveSetupSheet(
                                    context, serial, live -> show(live, Double.POSITIVE_INFINITY, goBack)));
                })
                .keys("Shortcut+L");
    }

    /**
     * Shows a run that has not started, and starts it. Leaving its screen closes it.
     *
     * @param ended runs if it ends or fails while its screen is shown
     */
    public void show(Live live, double seconds, Runnable ended) {
        shown = live;
        opener.current().get().ifPresent(Session::stopTracking);
        show.accept(commands ->
                new LiveScreen(live, context, serial, commands, new LiveScreen.Exits(goBack, opener::open, ended)));
        serial.run(() -> live.start(seconds));
    }
}
