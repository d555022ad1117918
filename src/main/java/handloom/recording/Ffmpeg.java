package handloom.recording;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;

/** What every use of FFmpeg shares. Its log is off, since each fault is reported once, as an exception. */
final class Ffmpeg {
    static {
        av_log_set_level(AV_LOG_QUIET);
    }

    private Ffmpeg() {}

    /** The prefix keeps a name with a colon in it from being taken for a protocol. */
    static BytePointer url(Path file) {
        return new BytePointer("file:" + file.toAbsolutePath(), StandardCharsets.UTF_8);
    }

    /** The caller frees the result. */
    static AVDictionary options(Map<String, String> values) {
        AVDictionary options = new AVDictionary(null);
        values.forEach((key, value) -> av_dict_set(options, key, value, 0));
        return options;
    }

    static String reason(int status) {
        byte[] text = new byte[128];
        av_strerror(status, text, text.length);
        return new String(text, StandardCharsets.UTF_8).trim();
    }

    static void check(int status) throws IOException {
        if (status < 0) {
            throw new IOException(reason(status));
        }
    }
}
