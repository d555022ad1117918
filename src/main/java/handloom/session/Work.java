package handloom.session;

/** Why a frame waits for the tracker. */
enum Work {
    /** Nobody has looked for the hand there. */
    DETECT,
    /** To follow the hand into, from a box or from the frame before, until it is lost. */
    FORWARD,
    /** Likewise, from the frame after. */
    BACKWARD,
    /** To solve again, starting from the stored hand, which stays if that fails. */
    REFIT;

    static Work following(int step) {
        return step > 0 ? FORWARD : BACKWARD;
    }
}
