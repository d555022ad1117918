package handloom.formats.labels;

import handloom.formats.text.Numbers;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Ultralytics' layout. It always has a validation set, since their trainer refuses to start without one. */
final class YoloExport {
    private YoloExport() {}

    static void write(Selection selection, Path out, boolean keypoints) throws IOException {
        ExportOptions.Split split = selection.options.split();
        Set<Integer> validation =
                selection.validation(split == ExportOptions.Split.NONE ? ExportOptions.Split.BLOCKS : split);
        selection.eachPicture(picture -> {
            String name = (validation.contains(picture.frame()) ? "val/" : "train/") + picture.stem();
            selection.writeImage(picture, out.resolve("images/" + name + ".jpg"));
            Files.writeString(
                    Selection.withFolder(out.resolve("labels/" + name + ".txt")),
                    picture.marks().stream()
                            .map(mark -> line(picture, mark, keypoints))
                            .collect(Collectors.joining()));
        });
        Files.writeString(
                out.resolve("data.yaml"),
                "# Train with fliplr=0: a mirrored left hand is a right hand.\n"
                        + "train: images/train\nval: images/" + (validation.isEmpty() ? "train" : "val") + "\n"
                        + (keypoints ? "kpt_shape: [" + Keypoint.ESTIMATED + ", 3]\n" : "")
                        + "names:\n"
                        + Arrays.stream(Side.values())
                                .map(side -> "  " + side.ordinal() + ": " + Mark.className(side) + "\n")
                                .collect(Collectors.joining()));
    }

    private static String line(Picture picture, Mark mark, boolean keypoints) {
        Box box = mark.boxFromCorner();
        StringBuilder line = new StringBuilder().append(mark.side().ordinal());
        line.append(shares(picture, box.centre())).append(shares(picture, new Vec2(box.width(), box.height())));
        for (Mark.Point point : keypoints ? mark.points() : List.<Mark.Point>of()) {
            line.append(shares(
                    picture,
                    point.visibility() == 0 ? point.pixel() : point.pixel().plus(new Vec2(0.5, 0.5))));
            line.append(' ').append(point.visibility());
        }
        return line.append('\n').toString();
    }

    private static String shares(Picture picture, Vec2 pixels) {
        return " " + Numbers.fixed(pixels.x() / picture.width(), 6) + " "
                + Numbers.fixed(pixels.y() / picture.height(), 6);
    }
}
