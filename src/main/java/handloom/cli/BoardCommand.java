package handloom.cli;

import handloom.calibration.Board;
import handloom.calibration.BoardSheet;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "board", description = "Draws a calibration board to print at true size.")
final class BoardCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "BOARD",
            description = "chessboard or charuco, inner corners, square in mm: charuco:5x7:30.")
    private String board;

    @Option(names = "--out", required = true, paramLabel = "FILE.svg", description = "The drawing.")
    private Path file;

    @Override
    public void run() {
        BoardSheet sheet = new BoardSheet(Board.parse(board));
        sheet.write(file);
        spec.commandLine().getOut().printf("%s%n", sheet.advice()).flush();
    }
}
