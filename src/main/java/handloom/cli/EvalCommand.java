package handloom.cli;

import handloom.BadInputException;
import handloom.evaluation.Evaluation;
import handloom.evaluation.Findings;
import handloom.evaluation.HtmlReport;
import handloom.evaluation.SingleImageScores;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.Truth;
import handloom.formats.text.Names;
import handloom.formats.text.Staging;
import handloom.inference.ModelPack;
import handloom.session.Session;
import handloom.session.Snapshot;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "eval", description = "Measures a session's tracks against the truth.")
final class EvalCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SESSION")
    private Path file;

    @Option(names = "--truth", required = true, paramLabel = "FILE", description = "A keypoints3d table, in mm.")
    private Path truthFile;

    @Option(names = "--json", description = "Print JSON instead of tables.")
    private boolean json;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page with plots and the worst frames.")
    private @Nullable Path report;

    @Option(names = "--run", paramLabel = "NAME", description = "Measure this run instead of the active one.")
    private @Nullable String run;

    @Option(names = "--single-images", description = "Also detect and regress on single images, without tracking.")
    private boolean singleImages;

    @Override
    public void run() {
        if (report != null && !Set.of("html", "htm").contains(Names.ending(report))) {
            throw new BadInputException(report, "a report's name must end in .html");
        }
        Keypoints3d truth = Truth.read(truthFile).keypoints();
        try (Session session = Session.read(file, Recordings::open)) {
            Snapshot snapshot =
                    run == null ? session.snapshot() : session.snapshot().ofRun(run);
            if (truth.frames().headSet(snapshot.frameCount()).isEmpty()) {
                throw new BadInputException(
                        truthFile, "has no hand in the recording's " + snapshot.frameCount() + " frames");
            }
            Findings findings = new Findings(
                    Evaluation.of(snapshot, truth), singleImages ? onSingleImages(session, snapshot, truth) : null);
            if (report != null) {
                String page = new HtmlReport(session, snapshot, truth, findings).page();
                Staging.file(report, true, staged -> Files.writeString(staged, page));
            }
            warn(session, snapshot, truth);
            spec.commandLine()
                    .getOut()
                    .println(json ? findings.json() : findings.text().stripTrailing());
            spec.commandLine().getOut().flush();
        }
    }

    private void warn(Session session, Snapshot snapshot, Keypoints3d truth) {
        PrintWriter err = spec.commandLine().getErr();
        session.notices().forEach(err::println);
        if (truth.frames().last() >= snapshot.frameCount()) {
            err.println("The truth goes on to frame " + truth.frames().last() + ", but the recording ends with frame "
                    + (snapshot.frameCount() - 1) + ". Frames count from 0; those past the end are left out.");
        }
        if (snapshot.pendingFrames() > 0) {
            err.println(snapshot.pendingFrames() + " frames still wait for `handloom track`.");
        }
        err.flush();
    }

    private static SingleImageScores onSingleImages(Session session, Snapshot snapshot, Keypoints3d truth) {
        try (ModelPack pack = ModelPack.load(snapshot.settings().models())) {
            return SingleImageScores.of(session.recording(), snapshot, truth, pack.detector(), pack.estimator());
        }
    }
}
