package handloom.ui.evaluate;

import handloom.evaluation.Measuring;
import handloom.formats.Keypoints3d;
import handloom.ui.common.FilePicker;
import handloom.ui.common.LatestJob;
import handloom.ui.common.WindowContext;
import handloom.ui.document.SessionViewModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The truth that plots, the ghost and the evaluation share. It is read only once one of them asks. */
public final class TruthViewModel {
    public static final String NONE = "No truth yet: choose a keypoints3d table in the Analyse menu.";

    private final SessionViewModel document;
    private final WindowContext context;
    private final LatestJob job;
    private final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());

    /** A truth, and where it came from. */
    public record Loaded(Path file, Keypoints3d keypoints) {}

    public TruthViewModel(SessionViewModel document, WindowContext context) {
        this.document = document;
        this.context = context;
        job = new LatestJob(document.workers());
    }

    public ReadOnlyObjectProperty<Optional<Loaded>> loaded() {
        return loaded;
    }

    /** Unless there is a truth already, reads the one last chosen for this session, or truth.csv by the recording. */
    public void find(Runnable otherwise) {
        if (loaded.get().isPresent()) {
            return;
        }
        String chosen = context.settings().text(key(), "");
        Path recording = document.session().source().path();
        // Beside a folder of several cameras, it may be the truth of another recording.
        Path beside =
                document.session().recording().rig().size() == 1 ? recording.resolveSibling("truth.csv") : recording;
        document.workers()
                .submit(
                        () -> Stream.of(Path.of(chosen), recording.resolve("truth.csv"), beside)
                                .filter(Files::isRegularFile)
                                .findFirst()
                                .map(this::read),
                        found -> {
                            if (loaded.get().isEmpty()) {
                                found.ifPresentOrElse(this::adopt, otherwise);
                            }
                        });
    }

    /** A file that cannot be read leaves the truth as it was. */
    public void pick() {
        context.files()
                .pick(FilePicker.Kind.FILE, "Choose the truth: a keypoints3d table")
                .ifPresent(file -> job.submit(() -> read(file), truth -> {
                    context.settings().put(key(), file.toAbsolutePath());
                    adopt(truth);
                }));
    }

    private void adopt(Loaded truth) {
        loaded.set(Optional.of(truth));
        document.messages().say("Truth: " + truth.file);
    }

    private Loaded read(Path file) {
        return new Loaded(
                file, Measuring.truth(file, document.session().recording().frameCount()));
    }

    private String key() {
        return "truth." + document.session().file();
    }
}
