package handloom.formats.labels;

import java.util.Locale;

/** What boxes can be read from. */
public enum ImportFormat {
    COCO("COCO JSON"),
    CVAT("CVAT XML, for a video or for images"),
    MOT("MOTChallenge gt.txt"),
    BOXES("Handloom's table of boxes");

    private final String description;

    ImportFormat(String description) {
        this.description = description;
    }

    /** The name on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }
}
