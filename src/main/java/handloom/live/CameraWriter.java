package handloom.live;

import handloom.recording.VideoWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one camera's video and timestamps on a thread of its own. Each picture goes to the system at once, just after
 * its timestamp, so that a killed process leaves every picture with one.
 */
final class CameraWriter {
    private static final int QUANTISER = 20;
    private static final long IDLE_MILLIS = 20;

    private final Path video;
    private final Path stamps;
    private final long zeroNanos;
    private final long queueBytes;
    private final Consumer<String> notices;
    private final BlockingQueue<Frame> queue = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile boolean accepting = true;
    private final DoubleStream.Builder takenSeconds = DoubleStream.builder();
    private long lost;
    private long lastNumber = -1;

    /** Told the size of a video before it is made. */
    interface Beginning {
        void at(int width, int height) throws IOException;
    }

    CameraWriter(Path folder, String name, long zeroNanos, long queueBytes, Consumer<String> notices) {
        video = folder.resolve(name + ".mkv");
        stamps = folder.resolve(name + "_timestamps.csv");
        this.zeroNanos = zeroNanos;
        this.queueBytes = queueBytes;
        this.notices = notices;
    }

    void start(Beginning beginning) {
        Cameras.daemon("record-" + video.getFileName(), () -> {
            try {
                write(beginning);
            } catch (IOException | RuntimeException e) {
                notices.accept(video + " cannot be written (" + e.getMessage() + "); what it holds so far is kept.");
            } finally {
                accepting = false;
                queue.clear();
                closed.complete(null);
            }
        });
    }

    /** Never waits, so that a slow disk does not hold up tracking. */
    void offer(Frame frame) {
        if (accepting && (long) queue.size() * frame.image().pixels().length < queueBytes) {
            queue.add(frame);
        }
    }

    /** Takes no more pictures; completes when those in the queue are written. */
    CompletableFuture<Void> finish() {
        accepting = false;
        return closed;
    }

    /** The timestamp of each picture, to be asked for once, when all are written. */
    double[] takenSeconds() {
        return takenSeconds.build().toArray();
    }

    /** How many pictures came between the first and the last that were written, and are missing. */
    long lost() {
        return lost;
    }

    private void write(Beginning beginning) throws IOException {
        Frame first = next();
        if (first == null) {
            return;
        }
        // H.264 takes even sizes only.
        int width = first.image().width() & ~1;
        int height = first.image().height() & ~1;
        beginning.at(width, height);
        try (OutputStream times = Files.newOutputStream(stamps, StandardOpenOption.CREATE_NEW);
                VideoWriter pictures = new VideoWriter(video, width, height, 1e9 / first.periodNanos(), QUANTISER)) {
            times.write("time_s\n".getBytes(StandardCharsets.US_ASCII));
            for (Frame frame = first; frame != null; frame = next()) {
                BigDecimal seconds = BigDecimal.valueOf(Math.floorDiv(frame.takenNanos() - zeroNanos, 1000), 6);
                times.write((seconds.toPlainString() + "\n").getBytes(StandardCharsets.US_ASCII));
                pictures.write(frame.image());
                pictures.flush();
                takenSeconds.add(seconds.doubleValue());
                count(frame.number());
            }
        }
    }

    private void count(long number) {
        long missing = lastNumber < 0 ? 0 : number - lastNumber - 1;
        if (missing > 0 && lost == 0) {
            notices.accept(video.getFileName() + " is losing pictures: the disk or the processor is too slow.");
        }
        lost += missing;
        lastNumber = number;
    }

    private @Nullable Frame next() throws IOException {
        try {
            Frame frame = null;
            while (frame == null && (accepting || !queue.isEmpty())) {
                frame = queue.poll(IDLE_MILLIS, TimeUnit.MILLISECONDS);
            }
            return frame;
        } catch (InterruptedException e) {
            throw new IOException("interrupted", e);
        }
    }
}
