package handloom.recording;

/** The part of a picture that shows one camera's view, in pixels. */
public record Tile(int x, int y, int width, int height) {}
