package handloom.tracking;

/** How much work the tracker does for a frame. */
public enum Preset {
    /** Every view that sees the hand, and refinement over past and future frames. */
    ACCURATE,
    /** Causal, with one detector run a frame and two views a hand. */
    LIVE
}
