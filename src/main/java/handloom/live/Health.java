package handloom.live;

/**
 * How a source is doing.
 *
 * @param words to follow its name in a sentence
 */
public record Health(State state, String words) {
    static final Health CONNECTING = new Health(State.CONNECTING, "is connecting");
    static final Health LIVE = new Health(State.LIVE, "is live");
    static final Health STALLED = new Health(State.STALLED, "has stalled");
    static final Health ENDED = new Health(State.ENDED, "has ended");

    /** Only a file ends; anything else that fails is tried again. */
    public enum State {
        CONNECTING,
        LIVE,
        STALLED,
        FAILED,
        ENDED
    }

    public boolean isFault() {
        return state != State.CONNECTING && state != State.LIVE && !equals(ENDED);
    }
}
