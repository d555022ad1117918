package handloom.ui.live;

import handloom.live.Live;
import handloom.live.Recorded;
import handloom.ui.common.Commands;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Prompts;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** The commands that record a live run and send it as OSC. */
final class LiveOutputs {
    private static final DateTimeFormatter FOLDER_NAME =
            DateTimeFormatter.ofPattern("'live-'yyyy-MM-dd-HHmmss", Locale.ROOT);

    private final Live live;
    private final WindowContext context;
    private final Workers serial;
    private final Consumer<Path> open;
    private final BooleanProperty recording = new SimpleBooleanProperty();
    private final BooleanProperty sending = new SimpleBooleanProperty();
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private Optional<Path> parent = Optional.empty();

    LiveOutputs(Live live, WindowContext context, Workers serial, Consumer<Path> open) {
        this.live = live;
        this.context = context;
        this.serial = serial;
        this.open = open;
        update();
    }

    void addTo(Commands.Group group) {
        group.choice("record", "Record", recording, this::toggleRecording)
                .keys("R")
                .enabledWhen(busy.not());
        group.choice("osc", "Send OSC…", sending, this::toggleOsc).enabledWhen(busy.not());
    }

    private void toggleRecording() {
        if (recording.get()) {
            context.messages().say("Finishing the recording …");
            change(
                    live::stopRecording,
                    recorded -> recorded.ifPresentOrElse(
                            this::offer, () -> context.messages().say("No picture came, so nothing was recorded")));
            return;
        }
        // The place is asked for once, so that later takes start at a key.
        parent = parent.or(() -> context.files().pick(FilePicker.Kind.FOLDER, "Choose where to keep recordings"));
        parent.map(place -> place.resolve(FOLDER_NAME.format(LocalDateTime.now(ZoneId.systemDefault()))))
                .ifPresent(folder -> change(() -> live.startRecording(folder), "Recording in " + folder));
    }

    private void offer(Recorded recorded) {
        context.messages().succeed("Recorded " + recorded.folder());
        context.sheets()
                .ask(
                        "The recording is saved",
                        recorded.sentence() + ".",
                        new Prompts.Choice("Open it", () -> open.accept(recorded.session())));
    }

    private void toggleOsc() {
        if (sending.get()) {
            change(() -> live.sendOsc(null), "OSC is off");
        } else {
            context.sheets()
                    .show(new OscSheet(
                            context, address -> change(() -> live.sendOsc(address), "Sending OSC to " + address)));
        }
    }

    private void change(Runnable job, String done) {
        change(
                () -> {
                    job.run();
                    return done;
                },
                context.messages()::succeed);
    }

    private <T> void change(Supplier<T> job, Consumer<T> then) {
        busy.set(true);
        serial.submit(
                job,
                result -> {
                    update();
                    then.accept(result);
                },
                failure -> {
                    parent = Optional.empty();
                    update();
                    context.messages().refuse(failure);
                });
    }

    private void update() {
        busy.set(false);
        recording.set(live.recording());
        sending.set(live.sendingOsc());
    }
}
