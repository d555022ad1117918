package handloom.formats.labels;

import handloom.formats.text.Numbers;
import handloom.geometry.Box;
import handloom.geometry.Intrinsics;
import handloom.hand.Side;
import handloom.recording.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** MOTChallenge: a sequence for each camera. Frames and pixels count from 1; track and class are 1 for the left hand, 2 for the right. */
final class MotExport {
    private MotExport() {}

    static void write(Selection selection, Path out) throws IOException {
        Map<Integer, StringBuilder> tracks = new HashMap<>();
        selection.eachPicture(picture -> {
            if (selection.options.images()) {
                selection.writeImage(
                        picture,
                        out.resolve(selection.fileName(picture.index()))
                                .resolve(String.format(Locale.ROOT, "img1/%06d.jpg", picture.number() + 1)));
            }
            picture.marks()
                    .forEach(mark -> tracks.computeIfAbsent(picture.index(), _ -> new StringBuilder())
                            .append(line(picture, mark)));
        });
        Recording recording = selection.recording;
        for (int camera : selection.cameras) {
            Path folder = out.resolve(selection.fileName(camera));
            Files.writeString(
                    Selection.withFolder(folder.resolve("gt/gt.txt")),
                    tracks.getOrDefault(camera, new StringBuilder()));
            Files.writeString(
                    folder.resolve("gt/labels.txt"),
                    Mark.className(Side.LEFT) + "\n" + Mark.className(Side.RIGHT) + "\n");
            Intrinsics size = selection.rig.cameras().get(camera).intrinsics();
            Files.writeString(
                    folder.resolve("seqinfo.ini"),
                    "[Sequence]\nname=" + selection.fileName(camera) + "\nimDir=img1\nframeRate="
                            + Math.round(recording.framesPerSecond()) + "\nseqLength=" + selection.pictureCount(camera)
                            + "\nimWidth=" + size.width()
                            + "\nimHeight=" + size.height() + "\nimExt=.jpg\n");
        }
    }

    private static String line(Picture picture, Mark mark) {
        Box box = mark.boxFromCorner();
        int id = mark.side().ordinal() + 1;
        double inImage = mark.hand() == null
                ? 1
                : mark.hand().points().values().stream()
                        .mapToInt(point -> picture.camera().sees(point) ? 1 : 0)
                        .average()
                        .orElse(1);
        return (picture.number() + 1) + "," + id + "," + Numbers.fixed(box.x0() + 1, 2) + ","
                + Numbers.fixed(box.y0() + 1, 2) + "," + Numbers.fixed(box.width(), 2) + ","
                + Numbers.fixed(box.height(), 2) + ",1," + id + "," + Numbers.fixed(inImage, 2) + "\n";
    }
}
