package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The outcome of running the command line in this process. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Cli(exit, out.toString(), err.toString());
    }

    /** Standard output, having checked that the command succeeded. */
    public String succeeded() {
        assertThat(exit).as(err).isZero();
        return out;
    }

    /** Checks for exit 2 and one line that holds all the given parts. */
    public void refused(String... parts) {
        assertThat(exit).as(err).isEqualTo(2);
        assertThat(err).hasLineCount(1).contains(parts);
    }
}
