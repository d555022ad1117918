package handloom.recording;

import static org.bytedeco.ffmpeg.avformat.AVFormatContext.AVFMT_FLAG_NONBLOCK;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOInterruptCB;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;

/** Opens cameras and streams so that no call on them waits past its thread's deadline or interruption. */
final class LiveInputs {
    /** With no file protocol and no playlists, a stream cannot make FFmpeg read anything on this machine. */
    private static final Map<String, String> STREAM_OPTIONS = Map.of(
            "protocol_whitelist", "http,https,tcp,tls,udp,rtp,srtp,rtmp,rtmps,srt",
            "format_whitelist", "mpjpeg,mjpeg,jpeg_pipe,mpegts,matroska,mov,flv,live_flv,h264,hevc,rtsp,nut",
            "http_proxy", "",
            "rtsp_flags", "prefer_tcp",
            "allowed_media_types", "video",
            "overrun_nonfatal", "1",
            "analyzeduration", "100000",
            "fpsprobesize", "0");

    private static final ThreadLocal<Long> DEADLINE_NANOS = ThreadLocal.withInitial(System::nanoTime);
    private static final AVIOInterruptCB.Callback_Pointer GIVE_UP = new AVIOInterruptCB.Callback_Pointer() {
        @Override
        public int call(Pointer unused) {
            return overdue() ? 1 : 0;
        }
    };

    // The C library's numbers, which are the same on all three systems.
    private static final int NOT_THERE = -2;
    private static final int REFUSED = -5;
    private static final int DENIED = -13;
    private static final int BUSY = -16;
    private static final int GONE = -19;
    private static final int NO_SPACE = -28;

    private LiveInputs() {}

    /** Sets this thread's deadline. */
    static void allow(Duration time) {
        DEADLINE_NANOS.set(System.nanoTime() + time.toNanos());
    }

    static boolean overdue() {
        return Thread.currentThread().isInterrupted() || System.nanoTime() - DEADLINE_NANOS.get() > 0;
    }

    static AVFormatContext stream(String url) throws IOException {
        AVFormatContext context = interruptible();
        int status = open(context, null, url, STREAM_OPTIONS);
        if (status < 0) {
            throw new IOException(overdue() ? "does not answer" : "cannot be opened (" + Ffmpeg.reason(status) + ")");
        }
        return context;
    }

    static AVFormatContext device(CaptureBackend backend, String address, CaptureMode wish) throws IOException {
        List<CaptureMode> offered = backend.modes(address);
        CaptureMode mode = wish.nearest(offered);
        AVFormatContext context = interruptible();
        // A blocking read of a stalled camera never returns.
        context.flags(context.flags() | AVFMT_FLAG_NONBLOCK).fps_probe_size(0);
        if (mode.compressed() && !offered.isEmpty()) {
            context.video_codec_id(AV_CODEC_ID_MJPEG);
        }
        int status = open(context, backend.format(), address, CaptureBackend.options(mode));
        if (status < 0) {
            throw new IOException(deviceFault(backend, status));
        }
        return context;
    }

    static String deviceFault(CaptureBackend backend, int status) {
        return switch (status) {
            case NOT_THERE, GONE -> "is not plugged in";
            case DENIED -> "may not be used: " + backend.permissionHint();
            case BUSY -> "is in use by another program";
            case NO_SPACE -> "needs more than its USB bus has left: use another port or a smaller size";
            case REFUSED -> "is unplugged, in use by another program or denied (" + backend.permissionHint() + ")";
            default -> "cannot be used as a camera (" + Ffmpeg.reason(status) + ")";
        };
    }

    /** Opens a device only for what it logs. */
    static void probe(AVInputFormat format, String address, Map<String, String> options) {
        AVFormatContext context = avformat_alloc_context();
        if (open(context, format, address, options) >= 0) {
            avformat_close_input(context);
        }
    }

    private static AVFormatContext interruptible() {
        AVFormatContext context = avformat_alloc_context();
        context.interrupt_callback().callback(GIVE_UP);
        return context;
    }

    /** FFmpeg frees the context if this fails. */
    private static int open(
            AVFormatContext context, @Nullable AVInputFormat format, String address, Map<String, String> settings) {
        AVDictionary options = Ffmpeg.options(settings);
        try (BytePointer url = new BytePointer(address, StandardCharsets.UTF_8)) {
            return avformat_open_input(context, url, format, options);
        } finally {
            av_dict_free(options);
        }
    }
}
