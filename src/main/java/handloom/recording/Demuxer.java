package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;

import handloom.BadInputException;
import java.nio.file.Path;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerPointer;

/** The compressed packets of a video or a still. One thread at a time. */
final class Demuxer implements AutoCloseable {
    /** Playlists and scripts are left out: under a video's name, they would make FFmpeg open other files. */
    private static final Map<String, String> OPTIONS = Map.of(
            "protocol_whitelist", "file",
            "pattern_type", "none",
            "format_whitelist",
                    "mov,matroska,avi,mpegts,mpeg,h264,hevc,flv,asf,mxf,yuv4mpegpipe,mjpeg,"
                            + "image2,png_pipe,jpeg_pipe,tiff_pipe,bmp_pipe,pgm_pipe,ppm_pipe,webp_pipe");

    final Path file;
    final AVFormatContext format;
    final AVStream stream;
    final AVPacket packet;

    /** FFmpeg's answer to the latest read. */
    int status;

    Demuxer(Path file) {
        this(file, open(file));
    }

    /** Takes over an open input, which {@code file} only names in messages. */
    Demuxer(Path file, AVFormatContext format) {
        this.file = file;
        this.format = format;
        // Probing decodes pictures, so it is kept for containers whose header says too little.
        String kind = kind();
        if (!kind.startsWith("mov") && !kind.startsWith("matroska") && !kind.matches("image2|.*_pipe")) {
            avformat_find_stream_info(format, (PointerPointer<?>) null);
        }
        stream = videoStream();
        packet = av_packet_alloc();
    }

    private static AVFormatContext open(Path file) {
        AVDictionary options = Ffmpeg.options(OPTIONS);
        AVFormatContext format = new AVFormatContext(null);
        try (BytePointer url = Ffmpeg.url(file)) {
            int status = avformat_open_input(format, url, null, options);
            av_dict_free(options);
            if (status < 0) {
                throw new BadInputException(
                        file, "is cut off, or not a video or image (" + Ffmpeg.reason(status) + ")");
            }
        }
        return format;
    }

    private AVStream videoStream() {
        for (int i = 0; i < format.nb_streams(); i++) {
            AVStream candidate = format.streams(i);
            if (candidate.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO
                    && (candidate.disposition() & AV_DISPOSITION_ATTACHED_PIC) == 0) {
                return candidate;
            }
        }
        avformat_close_input(format);
        throw new BadInputException(file, "holds no pictures");
    }

    /** FFmpeg's name for the container. */
    String kind() {
        return format.iformat().name().getString();
    }

    /** Reads the next packet of any stream, sound included; false at the end. */
    boolean nextOfAny() {
        av_packet_unref(packet);
        status = av_read_frame(format, packet);
        return status >= 0;
    }

    /** Reads the next packet of the video; false at the end. */
    boolean next() {
        while (nextOfAny()) {
            if (packet.stream_index() == stream.index()) {
                return true;
            }
        }
        return false;
    }

    /** Moves near a time in the stream's own units. Containers differ in where exactly. */
    boolean seek(long timestamp) {
        return av_seek_frame(format, stream.index(), timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
    }

    @Override
    public void close() {
        av_packet_free(packet);
        avformat_close_input(format);
    }
}
