package handloom.recording;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_INFO;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.setLogCallback;

import java.nio.charset.StandardCharsets;
import org.bytedeco.ffmpeg.avutil.LogCallback;
import org.bytedeco.javacpp.BytePointer;

/** Listens to FFmpeg's log, which is otherwise off, for what it tells nowhere else. */
final class FfmpegLog {
    private static final ThreadLocal<StringBuilder> HEARD = new ThreadLocal<>();
    private static final LogCallback LISTENER = new LogCallback() {
        @Override
        public void call(int level, BytePointer text) {
            StringBuilder heard = HEARD.get();
            if (heard != null) {
                heard.append(text.getString(StandardCharsets.UTF_8));
            }
        }
    };

    private FfmpegLog() {}

    /** What FFmpeg logs on this thread while the action runs. */
    static synchronized String during(Runnable action) {
        // The first use of Ffmpeg turns the log off, so it has to come before the log is turned on.
        Ffmpeg.reason(0);
        StringBuilder heard = new StringBuilder();
        HEARD.set(heard);
        setLogCallback(LISTENER);
        av_log_set_level(AV_LOG_INFO);
        try {
            action.run();
        } finally {
            av_log_set_level(AV_LOG_QUIET);
            HEARD.remove();
        }
        return heard.toString();
    }
}
