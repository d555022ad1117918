package handloom.cli;

import handloom.BadInputException;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.session.Edit;
import handloom.session.EditCheck;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A box as typed on the command line. */
final class BoxOption {
    static final String FORM = "FRAME:CAMERA:HAND:X0,Y0,X1,Y1";

    private static final String NUMBER = "\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*";
    private static final Pattern PATTERN = Pattern.compile(
            "\\s*(-?\\d{1,9})\\s*:(.+):\\s*(?i:(left|right))\\s*:" + String.join(",", Collections.nCopies(4, NUMBER)));

    private BoxOption() {}

    /** The edit, checked against the recording. */
    static Edit.DrawnBox parse(String text, Path path, Recording recording) {
        try {
            Matcher parts = PATTERN.matcher(text);
            if (!parts.matches()) {
                throw new BadInputException("expected " + FORM + ", with left or right as the hand");
            }
            double[] corners = IntStream.rangeClosed(4, 7)
                    .mapToDouble(i -> Double.parseDouble(parts.group(i)))
                    .toArray();
            Edit.DrawnBox box = new Edit.DrawnBox(
                    Integer.parseInt(parts.group(1)),
                    camera(parts.group(2).strip(), recording.rig()),
                    Side.valueOf(parts.group(3).toUpperCase(Locale.ROOT)),
                    new Box(corners[0], corners[1], corners[2], corners[3]));
            EditCheck.inRecording(box, recording.rig(), recording.frameCount());
            return box;
        } catch (BadInputException e) {
            throw new BadInputException(path, "--box " + text + ": " + e.getMessage(), e);
        }
    }

    private static int camera(String name, Rig rig) {
        if (rig.indexOf(name) < 0) {
            throw new BadInputException("there is no camera " + name + ", only "
                    + rig.cameras().stream().map(Camera::name).collect(Collectors.joining(", ")));
        }
        return rig.indexOf(name);
    }
}
