package handloom.cli;

import handloom.BadInputException;
import handloom.evaluation.Findings;
import handloom.evaluation.HtmlReport;
import handloom.evaluation.Measuring;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.text.Names;
import handloom.formats.text.Staging;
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

        try (Session session = Session.read(file, Recordings::open)) {
            Snapshot snapshot =
                    run == null ? session.snapshot() : session.snapshot().ofRun(run);
            Keypoints3d truth = Measuring.truth(truthFile, snapshot.frameCount());
            Findings findings = Measuring.findings(session.recording(), snapshot, truth, singleImages);
            if (report != null) {
                String page = new HtmlReport(session, snapshot, truth, findings).page();
                Staging.file(report, true, staged -> Files.writeString(staged, page));
            }
            PrintWriter err = spec.commandLine().getErr();
            session.notices().forEach(err::println);
            Measuring.caveats(snapshot, truth).forEach(err::println);
            err.flush();
            spec.commandLine()
                    .getOut()
                    .println(json ? findings.json() : findings.text().stripTrailing());
            spec.commandLine().getOut().flush();
        }
    }
}
