package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.ui.common.Commands;
import handloom.ui.common.Screen;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import handloom.ui.start.SessionOpener;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The window's ways into calibrating a rig and labelling from another sensor, and out of them. */
public final class CalibrateMode {
    private final WindowContext context;
    private final Workers serial;
    private final SessionOpener opener;
    private final Consumer<Function<Commands, Screen>> show;
    private final Runnable goBack;

    /**
     * @param serial runs one job at a time, and all of them before the program ends
     * @param goBack shows the open session again, or the start screen
     */
    public CalibrateMode(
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
        Commands.Group group = commands.group(Commands.Heading.FILE);
        group.add("calibrate", "Calibrate cameras…", () -> askCalibration(new CalibrateForm()));
        group.add("register", "Label from another sensor…", () -> askSensor(new SensorForm()));
    }

    private void askCalibration(CalibrateForm form) {
        context.sheets()
                .show(new CalibrateSheet(
                        form,
                        context,
                        serial,
                        () -> start(form::opener, form.problem, () -> askCalibration(form), task -> {
                            Jobs jobs = new Jobs(context.workers(), serial, task::close);
                            show.accept(
                                    _ -> new CalibrationScreen(new CalibrationViewModel(task, jobs), context, goBack));
                        })));
    }

    private void askSensor(SensorForm form) {
        context.sheets()
                .show(new SensorSheet(
                        form,
                        context,
                        () -> start(_ -> form.opener(), form.problem, () -> askSensor(form), task -> {
                            Jobs jobs = new Jobs(context.workers(), serial, task.recording()::close);
                            show.accept(commands -> new SensorScreen(
                                    new SensorViewModel(task, jobs), context, commands, goBack, opener::open));
                        })));
    }

    /** The sheet goes first, since its previews hold the cameras; it comes back, as it was filled in, with any refusal. */
    private <T> void start(
            Function<Consumer<String>, Supplier<T>> form,
            javafx.beans.property.StringProperty problem,
            Runnable askAgain,
            Consumer<T> then) {
        Supplier<T> opening;
        try {
            opening = form.apply(
                    line -> serial.window().execute(() -> context.messages().warn(line)));
        } catch (BadInputException e) {
            problem.set(Words.of(e));
            return;
        }
        context.sheets().close();
        goBack.run();
        context.messages().say("Opening …");
        serial.submit(
                opening,
                task -> {
                    context.messages().say("");
                    then.accept(task);
                },
                failure -> {
                    context.messages().say("");
                    problem.set(Words.of(failure));
                    askAgain.run();
                });
    }
}
