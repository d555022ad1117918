package handloom.formats.labels;

import static handloom.formats.labels.ExportOptions.Choice.BOX_SHAPE;
import static handloom.formats.labels.ExportOptions.Choice.CAMERAS;
import static handloom.formats.labels.ExportOptions.Choice.FIXED_MARGIN;
import static handloom.formats.labels.ExportOptions.Choice.IMAGES;
import static handloom.formats.labels.ExportOptions.Choice.SPLIT;
import static handloom.formats.labels.ExportOptions.Choice.UNDISTORT;

import java.util.Arrays;
import java.util.Locale;

/** What labels can be written as. */
public enum ExportFormat {
    KEYPOINTS3D("3D keypoints, as a table", "csv"),
    KEYPOINTS2D("2D keypoints in each view, as a table", "csv", CAMERAS),
    BOXES("Boxes in each view, as a table", "csv", CAMERAS, BOX_SHAPE),
    ANGLES("Wrist poses and joint angles, as a table", "csv"),
    COCO("COCO boxes and keypoints", "json", CAMERAS, BOX_SHAPE, IMAGES, SPLIT),
    YOLO("YOLO boxes, with images", "", CAMERAS, BOX_SHAPE, SPLIT),
    YOLO_POSE("YOLO boxes and keypoints, with images", "", CAMERAS, BOX_SHAPE, SPLIT),
    VOC("Pascal VOC boxes, with images", "", CAMERAS, BOX_SHAPE, SPLIT),
    MOT("MOTChallenge tracks, a sequence for each camera", "", CAMERAS, BOX_SHAPE, IMAGES),
    CVAT("CVAT video tracks, a file for each camera", "", CAMERAS, BOX_SHAPE),
    MHP("Multiview hand pose data set, with images", "", CAMERAS, SPLIT, UNDISTORT, FIXED_MARGIN),
    GLTF("Animated skinned hands, as glTF", "glb"),
    VIDEO("The views with overlays, as a video", "mp4", CAMERAS, BOX_SHAPE);

    private final String description;
    private final String ending;
    private final int choices;

    ExportFormat(String description, String ending, ExportOptions.Choice... choices) {
        this.description = description;
        this.ending = ending;
        this.choices =
                Arrays.stream(choices).mapToInt(choice -> 1 << choice.ordinal()).sum();
    }

    /** The name on the command line. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    /** The usual ending of the file, or "" where the export is a folder. */
    public String ending(ExportOptions options) {
        return this == COCO && (options.images() || options.split() != ExportOptions.Split.NONE) ? "" : ending;
    }

    /** The label, and the ending that the default options give. */
    public String fileName() {
        return ending.isEmpty() ? label() : label() + "." + ending;
    }

    /** Whether an option has any effect. Range, stride and approval always have. */
    public boolean takes(ExportOptions.Choice choice) {
        return (choices & (1 << choice.ordinal())) != 0;
    }

    /** Whether this is a training set, in which a hand without a box would teach that it is no hand. */
    boolean teachesBackground() {
        return this == COCO || this == YOLO || this == YOLO_POSE || this == VOC;
    }

    /** Whether every frame is decoded and written as a picture, whatever the options. */
    public boolean alwaysHasImages() {
        return this == YOLO || this == YOLO_POSE || this == VOC || this == MHP || this == VIDEO;
    }
}
