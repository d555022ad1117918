package handloom.recording;

import static org.bytedeco.ffmpeg.global.avdevice.avdevice_register_all;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;

import handloom.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;

/** One system's way to its cameras. FFmpeg tells a camera's modes only in its log, so each back end reads that. */
public abstract sealed class CaptureBackend permits Video4Linux, DirectShow, AvFoundation {
    private final String demuxer;

    CaptureBackend(String demuxer) {
        this.demuxer = demuxer;
    }

    public static CaptureBackend ofThisSystem() {
        String system = System.getProperty("os.name");
        if (system.startsWith("Windows")) {
            return new DirectShow();
        }
        return system.startsWith("Mac") ? new AvFoundation() : new Video4Linux(Path.of("/"));
    }

    /** The connected cameras. Blocks while it asks each for its modes. */
    public final List<CaptureDevice> devices() {
        return CaptureDevice.toldApart(find());
    }

    abstract List<CaptureDevice> find();

    /** The lasting address of the camera that the user means, if the text is a camera's at all. */
    abstract Optional<String> address(String typed);

    /** The options that make FFmpeg log a camera's modes instead of opening it. */
    abstract Map<String, String> listingOptions();

    abstract List<CaptureMode> modesIn(String log);

    /** What the user can do about a camera that refuses. */
    abstract String permissionHint();

    static Map<String, String> options(CaptureMode mode) {
        return Map.of("video_size", mode.size(), "framerate", Double.toString(mode.rate()));
    }

    final List<CaptureMode> modes(String address) {
        return modesIn(log(address, listingOptions())).stream().distinct().toList();
    }

    final String log(String address, Map<String, String> options) {
        AVInputFormat format = format();
        return FfmpegLog.during(() -> LiveInputs.probe(format, address, options));
    }

    final AVInputFormat format() {
        try {
            avdevice_register_all();
        } catch (LinkageError _) {
            throw new BadInputException(
                    "cameras need system libraries; install (Debian's names) libasound2 libpulse0 libxcb-shm0");
        }
        return Objects.requireNonNull(av_find_input_format(demuxer), demuxer);
    }

    static Stream<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    /** The mode whose width and height are in a match's groups from {@code first} on. */
    static CaptureMode mode(MatchResult match, int first, double rate, boolean compressed) {
        return new CaptureMode(
                Integer.parseInt(match.group(first)), Integer.parseInt(match.group(first + 1)), rate, compressed);
    }
}
