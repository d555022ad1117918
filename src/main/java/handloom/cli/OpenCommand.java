package handloom.cli;

import handloom.ui.Gui;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Opens a recording or a session in the workbench.")
final class OpenCommand implements Runnable {
    @Parameters(paramLabel = "PATH", description = "A recording's folder or video, or a session file.")
    private Path path;

    @Override
    public void run() {
        Gui.show(path);
    }
}
