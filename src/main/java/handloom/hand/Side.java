package handloom.hand;

import java.util.Locale;

/** The person's own left or right. */
public enum Side {
    LEFT,
    RIGHT;

    public Side other() {
        return this == LEFT ? RIGHT : LEFT;
    }

    /** The name in files and on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The factor on x that turns a right hand's geometry into this side's. */
    public int mirror() {
        return this == LEFT ? -1 : 1;
    }
}
