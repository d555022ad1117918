package handloom.ui.common;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * What the window tells its user.
 *
 * @param status what has just happened, for the status bar
 * @param warning something to know or a failure, for the banner; empty for none
 */
public record Messages(StringProperty status, StringProperty warning) {
    public Messages() {
        this(new SimpleStringProperty(""), new SimpleStringProperty(""));
    }

    public void say(String text) {
        status.set(text);
    }

    /** Joins those that are still showing, so that none is lost unread. */
    public void warn(String text) {
        List<String> lines = new ArrayList<>(warning.get().lines().toList());
        lines.remove(text);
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

    /** Takes one warning back, once it no longer holds. */
    public void withdraw(String text) {
        warning.set(warning.get().lines().filter(line -> !line.equals(text)).collect(Collectors.joining("\n")));
    }
}
