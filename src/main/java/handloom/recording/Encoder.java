package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUVJ420P;
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_make_writable;
import static org.bytedeco.ffmpeg.global.swscale.SWS_ACCURATE_RND;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCachedContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;

import handloom.image.Image;
import java.io.IOException;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** Compresses images into packets. One thread at a time. */
final class Encoder implements AutoCloseable {
    private static final int KEY_INTERVAL = 30;

    /** The scaler reads a little past the last pixel. */
    private static final int PADDING_BYTES = 64;

    /** The scaler takes an image in slices, which spares a second copy of it. */
    private static final int SLICE_ROWS = 32;

    final AVCodecContext context;
    private final AVFrame frame;
    private final AVPacket packet;
    private @Nullable SwsContext scaler;
    private long count;

    interface Sink {
        void accept(AVPacket packet) throws IOException;
    }

    private Encoder(String name, int width, int height, int layout, double rate, Map<String, String> settings)
            throws IOException {
        AVDictionary options = Ffmpeg.options(settings);
        AVCodec codec = avcodec_find_encoder_by_name(name);
        context = avcodec_alloc_context3(codec)
                .width(width)
                .height(height)
                .pix_fmt(layout)
                .thread_count(1);
        context.time_base(av_d2q(1 / rate, 120_000)).framerate(av_d2q(rate, 120_000));
        int status = avcodec_open2(context, codec, options);
        av_dict_free(options);
        if (status < 0) {
            avcodec_free_context(context);
            throw new IOException(
                    "cannot encode " + width + "x" + height + " with " + name + ": " + Ffmpeg.reason(status));
        }
        frame = av_frame_alloc().width(width).height(height).format(layout);
        packet = av_packet_alloc();
        Ffmpeg.check(av_frame_get_buffer(frame, 0));
    }

    static Encoder png(Image image) throws IOException {
        return new Encoder("png", image.width(), image.height(), layout(image), 1, Map.of("pred", "paeth"));
    }

    static Encoder jpeg(Image image, int quantiser) throws IOException {
        String fixed = Integer.toString(quantiser);
        return new Encoder(
                "mjpeg", image.width(), image.height(), AV_PIX_FMT_YUVJ420P, 1, Map.of("qmin", fixed, "qmax", fixed));
    }

    static Encoder h264(int width, int height, double rate, int quantiser) throws IOException {
        String fixed = Integer.toString(quantiser);
        return new Encoder(
                "libopenh264",
                width,
                height,
                AV_PIX_FMT_YUV420P,
                rate,
                Map.of(
                        "qmin",
                        fixed,
                        "qmax",
                        fixed,
                        "profile",
                        "high",
                        "coder",
                        "cabac",
                        "g",
                        Integer.toString(KEY_INTERVAL),
                        "flags",
                        "+global_header",
                        "colorspace",
                        "smpte170m"));
    }

    void encode(Image image, Sink sink) throws IOException {
        scaler = sws_getCachedContext(
                scaler,
                image.width(),
                image.height(),
                layout(image),
                frame.width(),
                frame.height(),
                frame.format(),
                SWS_BILINEAR | SWS_ACCURATE_RND,
                null,
                null,
                (DoublePointer) null);
        Ffmpeg.check(av_frame_make_writable(frame));
        int rowBytes = image.width() * image.channels();
        try (BytePointer pixels = new BytePointer((long) SLICE_ROWS * rowBytes + PADDING_BYTES);
                PointerPointer<BytePointer> planes = new PointerPointer<>(pixels, null, null, null);
                IntPointer strides = new IntPointer(rowBytes, 0, 0, 0)) {
            for (int top = 0; top < image.height(); top += SLICE_ROWS) {
                int rows = Math.min(SLICE_ROWS, image.height() - top);
                pixels.put(image.pixels(), top * rowBytes, rows * rowBytes);
                sws_scale(scaler, planes, strides, top, rows, frame.data(), frame.linesize());
            }
        }
        send(frame.pts(count++), sink);
    }

    void finish(Sink sink) throws IOException {
        send(null, sink);
    }

    private void send(@Nullable AVFrame picture, Sink sink) throws IOException {
        Ffmpeg.check(avcodec_send_frame(context, picture));
        while (avcodec_receive_packet(context, packet) >= 0) {
            sink.accept(packet);
        }
    }

    private static int layout(Image image) {
        return image.channels() == 1 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_RGB24;
    }

    @Override
    public void close() {
        sws_freeContext(scaler);
        av_packet_free(packet);
        av_frame_free(frame);
        avcodec_free_context(context);
    }
}
