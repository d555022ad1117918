package handloom.cli;

import handloom.BadInputException;
import handloom.formats.text.Names;
import handloom.formats.text.TextFiles;
import handloom.synthetic.Panorama;
import handloom.synthetic.Room;
import handloom.synthetic.SampleScene;
import handloom.synthetic.SampleWriter;
import handloom.synthetic.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.core.JacksonException;

@Command(
        name = "synth",
        description = "Renders a recording of two hands through a four-camera headset, with its truth.")
final class SynthCommand implements Runnable {
    private static final int MAX_FRAMES = 100_000;

    @Spec
    private CommandSpec spec;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new or empty folder.")
    private Path out;

    @Option(names = "--frames", paramLabel = "N", description = "At 30 a second (default: ${DEFAULT-VALUE}).")
    private int frames = 300;

    @Option(names = "--no-hands", description = "Render the room alone.")
    private boolean noHands;

    @Option(names = "--panorama", paramLabel = "IMAGE", description = "An equirectangular photo to use as the room.")
    private @Nullable Path panorama;

    @Override
    public void run() {
        if (frames < 1 || frames > MAX_FRAMES) {
            throw new BadInputException("--frames must be from 1 to " + MAX_FRAMES + ", not " + frames);
        }
        if (Files.exists(out) && !(Files.isDirectory(out) && Names.list(out).isEmpty())) {
            throw new BadInputException(out, "is not an empty folder, and nothing in it is overwritten");
        }
        Surroundings room = panorama == null ? new Room() : Panorama.read(panorama);
        try {
            Files.createDirectories(out);
            spec.commandLine().getErr().println("Rendering " + frames + " frames");
            SampleWriter.write(new SampleScene(room, !noHands), frames, out);
        } catch (IOException | JacksonException e) {
            throw TextFiles.failure(out, e);
        }
        spec.commandLine().getOut().println("Wrote " + out);
    }
}
