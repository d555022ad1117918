package handloom.ui.transfer;

import handloom.formats.labels.ImportFormat;
import handloom.formats.labels.Imports;
import handloom.formats.text.Names;
import handloom.geometry.Camera;
import handloom.hand.Side;
import handloom.session.Session;
import handloom.ui.common.Fields;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Another tool's boxes on their way to becoming edits, as one undo step. */
final class ImportViewModel {
    final ObjectProperty<ImportFormat> format = new SimpleObjectProperty<>(ImportFormat.COCO);
    final StringProperty source = new SimpleStringProperty("");
    final ObjectProperty<Optional<String>> camera = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Side>> hand = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty reading = new SimpleBooleanProperty();
    final StringProperty problem = new SimpleStringProperty("");

    private final SessionViewModel document;
    private final FilePicker files;
    private boolean cancelled;

    ImportViewModel(SessionViewModel document, FilePicker files) {
        this.document = document;
        this.files = files;
    }

    List<String> cameras() {
        return document.snapshot().get().rig().cameras().stream()
                .map(Camera::name)
                .toList();
    }

    /** A file's ending also suggests its format. */
    void pick(FilePicker.Kind kind) {
        files.pick(kind, "Import boxes").ifPresent(path -> {
            source.set(path.toString());
            format.set(
                    switch (Names.ending(path)) {
                        case "json" -> ImportFormat.COCO;
                        case "xml" -> ImportFormat.CVAT;
                        case "txt" -> ImportFormat.MOT;
                        case "csv" -> ImportFormat.BOXES;
                        default -> format.get();
                    });
        });
    }

    /** Runs {@code done} once the file is read and handed to the session. */
    void read(Runnable done) {
        Session session = document.session();
        ImportFormat chosen = format.get();
        String text = source.get();
        String cameraName = camera.get().orElse(null);
        Side side = hand.get().orElse(null);
        reading.set(true);
        problem.set("");
        document.workers()
                .submit(
                        () -> Imports.read(
                                chosen,
                                Fields.path(text, session.file().resolveSibling("")),
                                session.recording(),
                                cameraName,
                                side),
                        imported -> {
                            if (!cancelled) {
                                int count = imported.boxes().size();
                                imported.notices().forEach(document.messages()::warn);
                                document.follow(
                                        session.apply("Import boxes", imported.boxes(), List.of()),
                                        "Imported " + Words.count(count, "box", "boxes"));
                                done.run();
                            }
                        },
                        failure -> {
                            reading.set(false);
                            problem.set(Words.of(failure));
                        });
    }

    void cancel() {
        cancelled = true;
    }
}
