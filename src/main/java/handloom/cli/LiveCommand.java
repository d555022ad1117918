package handloom.cli;

import handloom.BadInputException;
import handloom.geometry.Rig;
import handloom.live.Live;
import handloom.live.LiveSetup;
import handloom.live.Source;
import handloom.recording.CaptureBackend;
import handloom.recording.CaptureDevice;
import handloom.recording.CaptureInput;
import handloom.recording.CaptureMode;
import handloom.tracking.TrackerSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "live", description = "Tracks hands in cameras, streams or videos as they run, until Ctrl+C.")
final class LiveCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--source",
            arity = "1..*",
            paramLabel = "SOURCE",
            description = "A camera, a stream's URL, or a video that is played at its own rate.")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--list", description = "List the connected cameras, and exit.")
    private boolean list;

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "Without one, only the first camera is tracked.")
    private @Nullable Path calibration;

    @Option(names = "--record", paramLabel = "DIR", description = "Record into this new or empty folder.")
    private @Nullable Path record;

    @Option(names = "--osc", paramLabel = "HOST:PORT", description = "Send poses there as OSC.")
    private @Nullable String osc;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop this long after the first picture.")
    private double seconds = Double.POSITIVE_INFINITY;

    @Option(names = "--size", paramLabel = "WxH", description = "Ask cameras for this size, or their nearest.")
    private @Nullable String size;

    @Option(names = "--rate", paramLabel = "HZ", description = "Ask cameras for this rate, or their nearest.")
    private double rate = CaptureMode.USUAL.rate();

    @Option(names = "--views", paramLabel = "N", description = "Each source shows this many views side by side.")
    private int views = 1;

    @Option(names = "--loop", description = "Play videos again when all have ended.")
    private boolean loop;

    @Option(names = "--models", paramLabel = "NAME|DIR", description = "The model pack; the default is standard.")
    private String models = TrackerSettings.DEFAULT.models();

    @Option(names = "--window", description = "Show the cameras and the hands.")
    private boolean window;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        if (list) {
            listCameras(out);
            return;
        }
        try (Live live = new Live(setup())) {
            live.sendOsc(osc);
            if (record != null) {
                live.startRecording(record);
            }
            new LiveRun(live, out, spec.commandLine().getErr()).run(seconds, window);
        }
    }

    private LiveSetup setup() {
        if (sources.isEmpty()) {
            throw new BadInputException("name a camera, URL or video with --source; --list shows the cameras");
        }
        if (!(seconds > 0 && rate > 0) || views < 1 || views > Rig.MAX_CAMERAS) {
            throw new BadInputException(
                    "--seconds and --rate must be above 0, and --views from 1 to " + Rig.MAX_CAMERAS);
        }
        if (size != null && !size.matches("[1-9]\\d{1,4}[xX×][1-9]\\d{1,4}")) {
            throw new BadInputException("--size " + size + " is no size such as 1280x720");
        }
        String[] sides =
                Objects.requireNonNullElse(size, CaptureMode.AUTOMATIC.size()).split("[xX×]", -1);
        CaptureMode wish = new CaptureMode(Integer.parseInt(sides[0]), Integer.parseInt(sides[1]), rate, true);
        return new LiveSetup(
                sources.stream()
                        .map(text -> new Source(CaptureInput.parse(text), wish, views))
                        .toList(),
                calibration,
                loop,
                models);
    }

    private static void listCameras(PrintWriter out) {
        List<CaptureDevice> devices = CaptureBackend.ofThisSystem().devices();
        if (devices.isEmpty()) {
            out.println("No cameras are connected.");
        }
        for (CaptureDevice device : devices) {
            out.println(device.name() + "\n  --source \"" + device.address() + "\"\n  "
                    + device.modes().stream()
                            .map(CaptureMode::toString)
                            .distinct()
                            .collect(Collectors.joining(", ")));
        }
        out.flush();
    }
}
