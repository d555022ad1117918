package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONREF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;

import handloom.BadInputException;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Turns packets into raw pictures. One thread at a time. */
final class Codec implements AutoCloseable {
    private static final long MAX_PIXELS = 1 << 27;

    /** Smaller pictures decode faster on one thread. */
    private static final long THREADED_PIXELS = 1_500_000;

    /** Each one costs several pictures' memory. */
    static final int MOST_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    final AVFrame frame;
    private final AVCodecContext context;

    Codec(Demuxer source, int threads) {
        AVCodecParameters parameters = source.stream.codecpar();
        AVCodec decoder = avcodec_find_decoder(parameters.codec_id());
        context = avcodec_alloc_context3(decoder);
        avcodec_parameters_to_context(context, parameters);
        context.max_pixels(MAX_PIXELS);
        boolean large = (long) parameters.width() * parameters.height() > THREADED_PIXELS;
        context.thread_count(large ? Math.min(threads, MOST_THREADS) : 1);
        if (decoder == null || avcodec_open2(context, decoder, (AVDictionary) null) < 0) {
            avcodec_free_context(context);
            throw new BadInputException(
                    source.file,
                    "cannot decode its "
                            + avcodec_get_name(parameters.codec_id()).getString() + " pictures");
        }
        frame = av_frame_alloc();
    }

    /** @param wanted false lets the decoder skip the picture if no other depends on it */
    void send(AVPacket packet, boolean wanted) {
        context.skip_frame(wanted || context.codec_id() != AV_CODEC_ID_H264 ? AVDISCARD_DEFAULT : AVDISCARD_NONREF);
        avcodec_send_packet(context, packet);
    }

    /** Says that no more packets follow, which releases the pictures held back for reordering. */
    void drain() {
        avcodec_send_packet(context, null);
    }

    /** Whether there was another picture, which is then in {@link #frame}. */
    boolean receive() {
        return avcodec_receive_frame(context, frame) >= 0;
    }

    void reset() {
        avcodec_flush_buffers(context);
    }

    @Override
    public void close() {
        av_frame_free(frame);
        avcodec_free_context(context);
    }
}
