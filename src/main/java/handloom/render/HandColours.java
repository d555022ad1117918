package handloom.render;

import handloom.hand.Side;

/** The colour of each hand in the window, videos and reports, told apart also with colour blindness. */
public final class HandColours {

    private HandColours() {}

    public static int rgb(Side side) {
        return side == Side.LEFT ? 0x56b4e9 : 0xf0a830;
    }

    /** As CSS writes it. */
    public static String web(Side side) {
        return "#%06x".formatted(rgb(side));
    }
}
