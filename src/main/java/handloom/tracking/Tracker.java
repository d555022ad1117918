package handloom.tracking;

/** Tracks hands through the frames of one recording, one pass at a time. */
public interface Tracker {
    /** Returns when the pass reaches its end, ends early or is cancelled, with every previewed frame committed. */
    void run(Pass pass, TrackContext context);
}
