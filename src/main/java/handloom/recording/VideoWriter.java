package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_flush;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;

import handloom.image.Image;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;

/** Writes H.264 at a fixed quality: as Matroska if the name ends in {@code .mkv}, else as MP4. */
public final class VideoWriter implements AutoCloseable {
    private final Encoder encoder;
    private final AVFormatContext format;
    private final AVStream stream;

    /**
     * @param width even, as is the height
     * @param quantiser from 1 to 51: 18 looks lossless, and 6 more halves the size
     */
    public VideoWriter(Path file, int width, int height, double framesPerSecond, int quantiser) throws IOException {
        encoder = Encoder.h264(width, height, framesPerSecond, quantiser);
        format = new AVFormatContext(null);
        String container = file.toString().toLowerCase(Locale.ROOT).endsWith(".mkv") ? "matroska" : "mp4";
        Ffmpeg.check(avformat_alloc_output_context2(format, null, container, (String) null));
        stream = avformat_new_stream(format, null).time_base(encoder.context.time_base());
        try (BytePointer url = Ffmpeg.url(file)) {
            Ffmpeg.check(avcodec_parameters_from_context(stream.codecpar(), encoder.context));
            AVIOContext output = new AVIOContext(null);
            Ffmpeg.check(avio_open(output, url, AVIO_FLAG_WRITE));
            Ffmpeg.check(avformat_write_header(format.pb(output), (AVDictionary) null));
        } catch (IOException e) {
            release();
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** Grey or colour; an image of another size is stretched to fit. */
    public void write(Image image) throws IOException {
        encoder.encode(image, this::store);
    }

    /** Hands all pictures so far to the system. Matroska then plays up to here, even if it is never closed. */
    public void flush() throws IOException {
        Ffmpeg.check(av_write_frame(format, null));
        avio_flush(format.pb());
        Ffmpeg.check(format.pb().error());
    }

    private void store(AVPacket packet) throws IOException {
        av_packet_rescale_ts(packet.duration(1), encoder.context.time_base(), stream.time_base());
        Ffmpeg.check(av_write_frame(format, packet));
    }

    @Override
    public void close() throws IOException {
        try {
            encoder.finish(this::store);
            Ffmpeg.check(av_write_trailer(format));
        } finally {
            release();
        }
    }

    private void release() {
        encoder.close();
        avio_close(format.pb());
        avformat_free_context(format);
    }
}
