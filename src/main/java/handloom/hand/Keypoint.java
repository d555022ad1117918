package handloom.hand;

import java.util.Locale;

/** The named points of a hand: the usual 21 in their usual order, then the palm centre. Arrays go by ordinal. */
public enum Keypoint {
    WRIST,
    THUMB_CMC,
    THUMB_MCP,
    THUMB_IP,
    THUMB_TIP,
    INDEX_MCP,
    INDEX_PIP,
    INDEX_DIP,
    INDEX_TIP,
    MIDDLE_MCP,
    MIDDLE_PIP,
    MIDDLE_DIP,
    MIDDLE_TIP,
    RING_MCP,
    RING_PIP,
    RING_DIP,
    RING_TIP,
    PINKY_MCP,
    PINKY_PIP,
    PINKY_DIP,
    PINKY_TIP,
    PALM;

    public static final int COUNT = 22;

    /** How many the networks estimate: all but the palm centre. */
    public static final int ESTIMATED = 21;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The ordinal of a digit's point: digit 0 is the thumb; link 0 is its base and 3 its tip. */
    public static int of(int digit, int link) {
        return 1 + 4 * digit + link;
    }

    /** The ordinal of the next point towards the wrist, for any point but the wrist. */
    public static int parent(int ordinal) {
        return ordinal % 4 == 1 ? 0 : ordinal - 1;
    }

    /** The name in files. */
    public String label() {
        return label;
    }
}
