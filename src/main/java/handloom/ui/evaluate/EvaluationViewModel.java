package handloom.ui.evaluate;

import handloom.BadInputException;
import handloom.evaluation.Evaluation;
import handloom.evaluation.Findings;
import handloom.evaluation.HtmlReport;
import handloom.evaluation.Measuring;
import handloom.formats.Keypoints3d;
import handloom.formats.text.Names;
import handloom.formats.text.Staging;
import handloom.session.Progress;
import handloom.session.Snapshot;
import handloom.ui.common.Changes;
import handloom.ui.common.FilePicker;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Prompts;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The active run against the truth. While it is shown, it is measured again whenever the tracker comes to rest. */
public final class EvaluationViewModel {
    private static final int WORST_FRAMES = 10;

    final TruthViewModel truth;
    final BooleanProperty singleImages = new SimpleBooleanProperty();
    final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());

    /** Why the result is not of the tracks on screen; empty when it is. */
    final StringProperty waiting = new SimpleStringProperty("");

    private final SessionViewModel document;
    private final WindowContext context;
    private final ObservableValue<Boolean> shown;
    private final LatestJob job;
    private @Nullable Question asked;

    record Question(Snapshot snapshot, TruthViewModel.Loaded truth, boolean singleImages) {}

    record Result(Question of, Findings findings, List<Evaluation.FrameError> worst, List<String> caveats) {}

    public EvaluationViewModel(
            SessionViewModel document, TruthViewModel truth, WindowContext context, ObservableValue<Boolean> shown) {
        this.document = document;
        this.truth = truth;
        this.context = context;
        this.shown = shown;
        job = new LatestJob(document.workers());
        Changes.on(
                this::measure,
                shown,
                singleImages,
                truth.loaded(),
                document.snapshot(),
                document.progress().map(Progress::running));
        truth.find(() -> {});
    }

    void visit(Evaluation.FrameError error) {
        document.hand().set(error.side());
        document.playback().goTo(error.frame());
    }

    /** Writes the text, the JSON and the page into a folder, and asks before it replaces any of them. */
    void save() {
        result.get()
                .ifPresent(measured -> context.files()
                        .pick(FilePicker.Kind.FOLDER, "Save the reports into")
                        .ifPresent(folder -> {
                            String name = Names.stem(document.session().file()) + "-"
                                    + measured.of.snapshot.runName().replaceAll("[^\\p{L}\\p{N}_-]+", "_")
                                    + "-evaluation";
                            Map<Path, Supplier<String>> reports = Map.of(
                                    folder.resolve(name + ".txt"), measured.findings::text,
                                    folder.resolve(name + ".json"), measured.findings::json,
                                    folder.resolve(name + ".html"),
                                            () -> new HtmlReport(
                                                            document.session(),
                                                            measured.of.snapshot,
                                                            measured.of.truth.keypoints(),
                                                            measured.findings)
                                                    .page());
                            Runnable write =
                                    () -> write(reports, "Saved " + folder.resolve(name) + " as .txt, .json and .html");
                            document.workers()
                                    .submit(() -> reports.keySet().stream().anyMatch(Files::exists), taken -> {
                                        if (taken) {
                                            context.sheets()
                                                    .ask(
                                                            "Replace the reports?",
                                                            folder + " holds reports named " + name + " already.",
                                                            new Prompts.Choice("Replace", write));
                                        } else {
                                            write.run();
                                        }
                                    });
                        }));
    }

    private void write(Map<Path, Supplier<String>> reports, String done) {
        document.messages().say("Saving the reports…");
        document.workers()
                .submit(
                        () -> {
                            reports.forEach((file, text) ->
                                    Staging.file(file, true, staged -> Files.writeString(staged, text.get())));
                            return done;
                        },
                        document.messages()::succeed,
                        document.messages()::refuse);
    }

    private void measure() {
        if (!shown.getValue()) {
            return;
        }
        if (truth.loaded().get().isEmpty() || document.progress().get().running()) {
            job.cancel();
            asked = null;
            waiting.set(
                    truth.loaded().get().isEmpty()
                            ? "Choose a keypoints3d table, in mm, to measure this run against."
                            : "Waiting for the tracker…");
            return;
        }
        Question question =
                new Question(document.snapshot().get(), truth.loaded().get().get(), singleImages.get());
        if (!question.equals(asked)) {
            asked = question;
            waiting.set("Measuring…");
            job.cancel();
            job.submit(() -> answer(question), Runnable::run);
        }
    }

    /** Gives what the window's thread is to do with the outcome. */
    private Runnable answer(Question question) {
        Keypoints3d keypoints = question.truth.keypoints();
        try {
            Findings findings = Measuring.findings(
                    document.session().recording(), question.snapshot, keypoints, question.singleImages);
            Result measured = new Result(
                    question,
                    findings,
                    findings.evaluation().worst(WORST_FRAMES),
                    Measuring.caveats(question.snapshot, keypoints));
            return () -> {
                result.set(Optional.of(measured));
                waiting.set("");
            };
        } catch (BadInputException e) {
            return () -> waiting.set(Words.of(e));
        }
    }
}
