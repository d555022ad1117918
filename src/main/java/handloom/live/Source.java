package handloom.live;

import handloom.formats.text.Names;
import handloom.formats.text.TextFiles;
import handloom.recording.Capture;
import handloom.recording.CaptureInput;
import handloom.recording.CaptureMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A camera, stream or file to take pictures from.
 *
 * @param wish the size and rate to ask a camera for
 * @param views how many lie side by side in each picture
 */
public record Source(CaptureInput input, CaptureMode wish, int views) {
    /** One view, from what the user typed. */
    public static Source parse(String text) {
        return new Source(CaptureInput.parse(text), CaptureMode.AUTOMATIC, 1);
    }

    public Source with(CaptureMode newWish) {
        return new Source(input, newWish, views);
    }

    public Source withViews(int newViews) {
        return new Source(input, wish, newViews);
    }

    /** Refuses a file that is no video. A camera or stream may yet come good, so it is not tried. */
    void check() {
        if (isFile()) {
            try {
                new Capture(input, wish).close();
            } catch (IOException e) {
                throw TextFiles.failure(Path.of(input.address()), e);
            }
        }
    }

    boolean isFile() {
        return input.kind() == CaptureInput.Kind.FILE;
    }

    /** One name a view: after the files, as in a recording, if that tells them all apart; else by position. */
    static List<String> names(List<Source> sources) {
        List<String> stems = sources.stream()
                .filter(source -> source.isFile() && source.views() == 1)
                .map(source -> Names.stem(Path.of(source.input.address())))
                .toList();
        int views = sources.stream().mapToInt(Source::views).sum();
        return stems.stream()
                                .map(stem -> stem.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == views
                ? stems
                : IntStream.range(0, views).mapToObj(view -> "cam" + view).toList();
    }
}
