package handloom.ui.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the window tells its user. */
public final class Messages {
    /** A number that stands alone; the digits in a name such as cam2 are part of it. */
    private static final String NUMBER = "\\b\\d+(\\.\\d+)?\\b";

    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty warning = new SimpleStringProperty("");
    private String refusal = "";

    /** What has just happened, for the status bar. */
    public StringProperty status() {
        return status;
    }

    /** Something to know or a failure, for the banner; empty for none. */
    public StringProperty warning() {
        return warning;
    }

    public void say(String text) {
        status.set(text);
    }

    /** Joins those that are still showing, so that none is lost unread; one that differs only in figures is replaced. */
    public void warn(String text) {
        List<String> lines = new ArrayList<>(warning.get().lines().toList());
        lines.removeIf(line -> line.replaceAll(NUMBER, "").equals(text.replaceAll(NUMBER, "")));
        lines.add(text);
        warning.set(String.join("\n", lines.subList(Math.max(0, lines.size() - 4), lines.size())));
    }

    public void fail(Throwable failure) {
        String line = Words.of(failure);
        if (line.startsWith(Words.UNEXPECTED)) {
            System.getLogger(Messages.class.getName()).log(System.Logger.Level.ERROR, line, failure);
        }
        warn(line);
    }

    /** Says why an action was not carried out, until another one is. */
    public void refuse(Throwable failure) {
        succeed("Not done");
        refusal = Words.of(failure);
        fail(failure);
    }

    public void succeed(String text) {
        warning.set(warning.get().lines().filter(line -> !line.equals(refusal)).collect(Collectors.joining("\n")));
        say(text);
    }
}
