package handloom.session;

import handloom.hand.Side;

/**
 * Frames of one hand that a person should look at.
 *
 * @param worstFrame where to look first
 * @param score 1 at the threshold of doubt, and higher for worse
 */
public record Doubt(Side side, Span span, int worstFrame, double score, Reason reason) {
    /** What speaks most against the frames. */
    public enum Reason {
        LOST("hand lost"),
        VIEWS_DISAGREE("views disagree"),
        LOW_CONFIDENCE("low confidence"),
        JUMP("sudden jump");

        private final String description;

        Reason(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }
}
