package handloom.recording;

import handloom.Home;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Keeps the indexes of large videos, so that only the first opening reads through them. An entry is found by the video's
 * path, size and time of change; one that is missing, damaged or cannot be written only costs time.
 *
 * @param leastBytes smaller videos are indexed afresh, which takes no time worth saving
 */
record IndexCache(Path folder, long leastBytes) {
    static final IndexCache USERS = new IndexCache(Home.store().resolve("video-indexes"), 64 << 20);

    /** Part of each entry's name, so that no other version's entries are ever read. */
    private static final int VERSION = 1;

    VideoIndex of(Path video) {
        long size = video.toFile().length();
        if (size < leastBytes) {
            return VideoIndex.of(video);
        }
        String identity = VERSION + " " + size + " " + video.toFile().lastModified() + " "
                + video.toAbsolutePath().normalize();
        Path entry = folder.resolve(UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8))
                .toString());
        try {
            return read(entry);
        } catch (IOException missingOrDamaged) {
            VideoIndex index = VideoIndex.of(video);
            write(index, entry);
            return index;
        }
    }

    private static VideoIndex read(Path entry) throws IOException {
        ByteBuffer bytes;
        // Reading to the end makes gzip check its checksum before any count is trusted.
        try (InputStream file = Files.newInputStream(entry);
                InputStream in = new GZIPInputStream(file, 1 << 16)) {
            bytes = ByteBuffer.wrap(in.readAllBytes());
        }
        int[] pictureOfPacket = new int[bytes.getInt()];
        Arrays.setAll(pictureOfPacket, packet -> packet + bytes.getInt());
        List<VideoIndex.Key> keys = IntStream.range(0, bytes.getInt())
                .mapToObj(_ -> new VideoIndex.Key(bytes.getInt(), bytes.getInt(), bytes.getLong(), bytes.getLong()))
                .toList();
        double[] ticks = new double[bytes.getInt()];
        Arrays.setAll(ticks, _ -> bytes.getDouble());
        return new VideoIndex(pictureOfPacket, keys, new Clock(ticks, Clock.Kind.values()[bytes.getInt()]));
    }

    private void write(VideoIndex index, Path entry) {
        int[] pictures = index.pictureOfPacket();
        double[] ticks = index.clock().ticks();
        ByteBuffer bytes = ByteBuffer.allocate(
                        16 + 4 * pictures.length + 24 * index.keys().size() + 8 * ticks.length)
                .putInt(pictures.length);
        IntStream.range(0, pictures.length).forEach(packet -> bytes.putInt(pictures[packet] - packet));
        bytes.putInt(index.keys().size());
        index.keys()
                .forEach(key -> bytes.putInt(key.packet())
                        .putInt(key.firstPicture())
                        .putLong(key.timestamp())
                        .putLong(key.filePosition()));
        bytes.putInt(ticks.length);
        Arrays.stream(ticks).forEach(bytes::putDouble);
        bytes.putInt(index.clock().kind().ordinal());
        try {
            Files.createDirectories(folder);
            try (OutputStream file = Files.newOutputStream(entry);
                    OutputStream out = new GZIPOutputStream(file, 1 << 16)) {
                out.write(bytes.array());
            }
        } catch (IOException _) {
            // The next opening indexes the video again.
        }
    }
}
