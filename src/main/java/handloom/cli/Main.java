package handloom.cli;

import handloom.BadInputException;
import handloom.cli.bench.BenchCommand;
import handloom.ui.Gui;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. Exit 0 is success, 2 is bad input, told in one line, and 1 is anything else. */
@Command(
        name = "handloom",
        description = "Labels and tracks hands in multi-camera recordings.",
        mixinStandardHelpOptions = true,
        version = "Handloom 0.1.0",
        scope = ScopeType.INHERIT)
public final class Main implements Runnable {
    private static final int BAD_INPUT = 2;
    private static final List<Class<?>> COMMANDS = List.of(
            SynthCommand.class,
            DatasetCommand.class,
            OpenCommand.class,
            InfoCommand.class,
            TrackCommand.class,
            LiveCommand.class,
            CalibrateCommand.class,
            BoardCommand.class,
            RegisterCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            EvalCommand.class,
            BatchCommand.class,
            TablesCommand.class,
            BenchCommand.class);

    public static void main(String[] arguments) {
        System.exit(
                arguments.length == 0
                        ? showSample()
                        : commandLine(called(arguments[0])).execute(arguments));
    }

    /** Reading a command's options takes time, so only the one that is called is read. */
    private static List<Class<?>> called(String name) {
        List<Class<?>> called = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(name))
                .toList();
        return called.isEmpty() ? COMMANDS : called;
    }

    /** With nothing to parse, the window need not wait for the parser. */
    private static int showSample() {
        try {
            Gui.showSample();
            return 0;
        } catch (BadInputException e) {
            return refuse(new PrintWriter(System.err, true, System.err.charset()), e);
        }
    }

    /** The whole command line; tests run it with their own output streams. */
    public static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        CommandLine line = new CommandLine(new Main());
        commands.forEach(line::addSubcommand);
        return line.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(
                        (exception, _) -> refuse(exception.getCommandLine().getErr(), exception))
                .setExecutionExceptionHandler((exception, command, _) -> {
                    if (exception instanceof BadInputException) {
                        return refuse(command.getErr(), exception);
                    }
                    throw exception;
                });
    }

    private static int refuse(PrintWriter err, Exception cause) {
        err.println("handloom: " + cause.getMessage());
        return BAD_INPUT;
    }

    @Override
    public void run() {
        Gui.showSample();
    }
}
