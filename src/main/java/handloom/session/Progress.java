package handloom.session;

/** How far the background tracking has come since it last had nothing to do, in frames. */
public record Progress(boolean running, int done, int total) {}
