package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_frame_rate;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import handloom.Closing;
import handloom.image.Image;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avutil.AVRational;

/**
 * The pictures of a camera, a stream or a file, in the order in which they come. One thread uses it, and interrupting
 * that thread ends any wait. An {@link IOException} says what is wrong in words that follow the source's name.
 */
public final class Capture implements AutoCloseable {
    /** Long enough for a camera to wake, and for a stream to reach its first whole picture. */
    private static final Duration PATIENCE_TO_BEGIN = Duration.ofSeconds(8);

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final double USUAL_RATE = 30;

    /** FFmpeg makes up times for these, at 25 pictures a second. */
    private static final Set<String> UNTIMED = Set.of("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc");

    private final CaptureInput.Kind kind;
    private final Demuxer demuxer;
    private final Codec codec;
    private final PixelConverter converter = new PixelConverter();
    private final double tickSeconds;
    private final double rate;
    private int usedBits;
    private long count;
    private boolean skipping;
    private boolean drained;

    /** Decides whether the reader has fallen so far behind that packets must be thrown away. */
    public interface Backlog {
        /**
         * Asked of each packet as it is read.
         *
         * @param seconds the packet's time on the source's clock; NaN if it has none
         * @param waitedNanos how long the reader waited for it
         */
        boolean tooLate(double seconds, long waitedNanos);
    }

    /** A camera opens in its mode that is nearest to the wish. */
    public Capture(CaptureInput input, CaptureMode wish) throws IOException {
        kind = input.kind();
        LiveInputs.allow(PATIENCE_TO_BEGIN);
        demuxer = switch (kind) {
            case FILE -> new Demuxer(Path.of(input.address()));
            case STREAM -> new Demuxer(Path.of("the stream"), LiveInputs.stream(input.address()));
            case DEVICE ->
                new Demuxer(
                        Path.of("the camera"), LiveInputs.device(CaptureBackend.ofThisSystem(), input.address(), wish));
        };
        codec = Closing.onFailure(demuxer, source -> new Codec(source, Codec.MOST_THREADS));
        tickSeconds = UNTIMED.contains(demuxer.kind()) ? Double.NaN : av_q2d(demuxer.stream.time_base());
        try (AVRational average = demuxer.stream.avg_frame_rate();
                AVRational guessed = av_guess_frame_rate(demuxer.format, demuxer.stream, null)) {
            double stated = av_q2d(average.num() > 0 ? average : guessed);
            rate = stated >= 1 && stated < 1000 ? stated : USUAL_RATE;
        }
    }

    /** Pictures a second, as the source states it. */
    public double rate() {
        return rate;
    }

    /** Waits for the next picture and decodes it; false at the end of a file. */
    public boolean advance(Backlog backlog) throws IOException, InterruptedException {
        LiveInputs.allow(count == 0 ? PATIENCE_TO_BEGIN : PATIENCE);
        while (!codec.receive()) {
            long before = System.nanoTime();
            if (drained) {
                return false;
            } else if (!read()) {
                codec.drain();
                drained = true;
            } else {
                // What follows a discarded packet leans on it, up to the next key picture.
                skipping = backlog.tooLate(seconds(demuxer.packet.dts()), System.nanoTime() - before)
                        || (skipping && (demuxer.packet.flags() & AV_PKT_FLAG_KEY) == 0);
                if (skipping) {
                    count++;
                    LiveInputs.allow(PATIENCE);
                } else {
                    codec.send(demuxer.packet, true);
                }
            }
        }
        count++;
        return true;
    }

    /** How many pictures have come, discarded ones included. */
    public long count() {
        return count;
    }

    /** The current picture's time on the source's clock; NaN if it has none. */
    public double seconds() {
        return seconds(codec.frame.best_effort_timestamp());
    }

    /** The current picture, cut into views from left to right. */
    public List<Image> views(int columns) {
        usedBits = Math.max(usedBits, PixelConverter.usedBits(codec.frame));
        Image whole = converter.convert(codec.frame, usedBits);
        int width = whole.width() / columns;
        return IntStream.range(0, columns)
                .mapToObj(i -> Pixels.part(whole, new Tile(i * width, 0, width, whole.height())))
                .toList();
    }

    private double seconds(long timestamp) {
        return timestamp == AV_NOPTS_VALUE ? Double.NaN : timestamp * tickSeconds;
    }

    private boolean read() throws IOException, InterruptedException {
        while (true) {
            boolean read = demuxer.next();
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (kind == CaptureInput.Kind.FILE) {
                return read;
            }
            if (LiveInputs.overdue()) {
                throw new IOException("sends no pictures");
            }
            if (read) {
                return true;
            }
            if (demuxer.status != AVERROR_EAGAIN()) {
                throw new IOException(fault(demuxer.status));
            }
            Thread.sleep(1);
        }
    }

    private String fault(int status) {
        if (kind == CaptureInput.Kind.DEVICE) {
            return LiveInputs.deviceFault(CaptureBackend.ofThisSystem(), status);
        }
        return status == AVERROR_EOF ? "was disconnected" : "was disconnected (" + Ffmpeg.reason(status) + ")";
    }

    @Override
    public void close() {
        converter.close();
        codec.close();
        demuxer.close();
    }
}
