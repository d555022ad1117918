package handloom.ui.transfer;

import handloom.BadInputException;
import handloom.Home;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.formats.labels.Exports;
import handloom.session.Progress;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.ui.common.Changes;
import handloom.ui.common.Fields;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Where an export goes, and its course from the button to the file. One lasts as long as its session is open. */
final class ExportViewModel {
    enum Stage {
        EDITING,
        /** The destination exists, and the same button now replaces it. */
        CONFIRMING,
        WAITING_FOR_TRACKER,
        WRITING,
        DONE
    }

    final ExportForm form;
    final StringProperty destination = new SimpleStringProperty("");
    final BooleanProperty waitForTracker = new SimpleBooleanProperty(true);
    final ObjectProperty<Stage> stage = new SimpleObjectProperty<>(Stage.EDITING);
    final DoubleProperty progress = new SimpleDoubleProperty();
    final StringProperty problem = new SimpleStringProperty("");

    private final SessionViewModel document;
    private final FilePicker files;
    private Path folder;
    private String suggested = "";
    private AtomicBoolean cancelled = new AtomicBoolean();
    private Runnable whenTracked = () -> {};

    ExportViewModel(SessionViewModel document, FilePicker files) {
        this.document = document;
        this.files = files;
        form = new ExportForm(document.session().recording());
        // A session in the program's own hidden folder is no place to look for one's exports.
        Path beside = document.session().file().toAbsolutePath().resolveSibling("");
        folder = beside.startsWith(Home.store()) ? Home.ofUser() : beside;
        Changes.on(this::suggest, form.format, form.images, form.split);
        Changes.on(this::edit, destination, form.format);
        Changes.on(this::followTracker, document.progress());
        suggest();
    }

    /** The dialog is shown again; it keeps the last choices. */
    void edit() {
        stage.set(Stage.EDITING);
        problem.set("");
    }

    void pickFolder() {
        files.pick(FilePicker.Kind.FOLDER, "Export into").ifPresent(picked -> {
            folder = picked;
            suggested = destination.get();
            suggest();
        });
    }

    void export() {
        try {
            ExportOptions options = form.options(stage.get() == Stage.CONFIRMING);
            Path out = Fields.path(destination.get(), folder);
            AtomicBoolean thisOne = new AtomicBoolean();
            cancelled = thisOne;
            problem.set("");
            progress.set(0);
            stage.set(Stage.WRITING);
            document.workers().submit(() -> !options.overwrite() && Files.exists(out), taken -> {
                if (thisOne.get()) {
                    return;
                }
                whenTracked = () -> write(options, out, thisOne);
                stage.set(taken ? Stage.CONFIRMING : Stage.WAITING_FOR_TRACKER);
                problem.set(taken ? out + " exists already. Replace it, or change the name." : "");
                followTracker();
            });
        } catch (BadInputException e) {
            problem.set(Words.of(e));
        }
    }

    /** Nothing is left of an export that is called off. */
    void cancel() {
        cancelled.set(true);
        edit();
    }

    /** Follows the format, unless the user has typed a name. */
    private void suggest() {
        if (destination.get().equals(suggested)) {
            String recording = String.valueOf(document.session().source().path().getFileName());
            suggested = folder.resolve(recording + "-" + form.format.get().label() + form.ending())
                    .toString();
            destination.set(suggested);
        }
    }

    private void followTracker() {
        Progress tracking = document.session().progress();
        if (stage.get() != Stage.WAITING_FOR_TRACKER) {
            return;
        }
        if (tracking.running() && waitForTracker.get()) {
            progress.set((double) tracking.done() / Math.max(1, tracking.total()));
        } else {
            whenTracked.run();
        }
    }

    private void write(ExportOptions options, Path out, AtomicBoolean calledOff) {
        stage.set(Stage.WRITING);
        progress.set(0);
        Session session = document.session();
        Snapshot snapshot = session.snapshot();
        ExportFormat format = form.format.get();
        Exports.Progress reporter = (done, total) -> {
            if (calledOff.get()) {
                throw new CancellationException();
            }
            if (done % Math.max(1, total / 100) == 0) {
                document.workers().window().execute(() -> progress.set((double) done / Math.max(1, total)));
            }
        };
        document.workers()
                .submit(
                        () -> {
                            String summary =
                                    Exports.write(session.recording(), snapshot, format, options, out, reporter);
                            // Java would sooner grow its heap than collect what an export held, by 50 MB for each long
                            // one.
                            System.gc();
                            return summary;
                        },
                        summary -> {
                            document.messages().succeed(summary);
                            stage.set(calledOff.get() ? stage.get() : Stage.DONE);
                        },
                        failure -> {
                            if (!calledOff.get()) {
                                edit();
                                problem.set(Words.of(failure));
                            }
                        });
    }
}
