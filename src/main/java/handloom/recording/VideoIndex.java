package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import handloom.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/**
 * Which picture each packet of a video holds, found by reading them all once. Seeking by time alone misses wherever
 * frames were dropped or the rate varies.
 *
 * @param pictureOfPacket -1 for a packet that is not shown
 * @param keys the packets at which decoding can begin, in order
 */
record VideoIndex(int[] pictureOfPacket, List<Key> keys, Clock clock) {
    /** A file may end this many seconds before its header says; sound and picture rarely end together. */
    private static final double SHORTFALL_S = 0.5;

    /** @param firstPicture the earliest picture that comes out right when decoding begins here */
    record Key(int packet, int firstPicture, long timestamp, long filePosition) {}

    private record Packet(int ordinal, long pts, long dts, long filePosition, int flags) {
        long timestamp() {
            return pts == AV_NOPTS_VALUE ? dts : pts;
        }

        boolean has(int flag) {
            return (flags & flag) != 0;
        }
    }

    static VideoIndex of(Path file) {
        try (Demuxer demuxer = new Demuxer(file)) {
            List<Packet> packets = scan(demuxer);
            Packet firstKey = packets.stream()
                    .filter(packet -> packet.has(AV_PKT_FLAG_KEY))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(file, "is cut off before its first whole picture"));
            List<Packet> order = presentationOrder(demuxer, packets.subList(firstKey.ordinal(), packets.size()));
            int[] pictureOfPacket = new int[packets.size()];
            Arrays.fill(pictureOfPacket, -1);
            List<Key> keys = new ArrayList<>();
            List<Packet> shown = new ArrayList<>();
            for (Packet packet : order) {
                if (packet.has(AV_PKT_FLAG_KEY)) {
                    keys.add(new Key(packet.ordinal(), shown.size(), packet.timestamp(), packet.filePosition()));
                }
                // Pictures ahead of the first key lean on ones that were cut away.
                if (!keys.isEmpty() && !packet.has(AV_PKT_FLAG_DISCARD)) {
                    pictureOfPacket[packet.ordinal()] = shown.size();
                    shown.add(packet);
                }
            }
            if (shown.isEmpty()) {
                throw new BadInputException(file, "holds no pictures");
            }
            return new VideoIndex(pictureOfPacket, List.copyOf(keys), clock(demuxer, shown));
        }
    }

    /** The position in {@link #keys} of the last one from which a picture can be reached. */
    int keyBefore(int picture) {
        int low = 0;
        int high = keys.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (keys.get(middle).firstPicture() <= picture) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private static List<Packet> scan(Demuxer demuxer) {
        int listed = avformat_index_get_entries_count(demuxer.stream);
        int video = demuxer.stream.index();
        AVPacket read = demuxer.packet;
        List<Packet> packets = new ArrayList<>();
        Map<Integer, Long> ends = new HashMap<>();
        while (demuxer.nextOfAny()) {
            Packet packet = new Packet(packets.size(), read.pts(), read.dts(), read.pos(), read.flags());
            ends.merge(read.stream_index(), packet.timestamp() + read.duration(), Math::max);
            if (read.stream_index() == video) {
                packets.add(packet);
            }
        }
        double endS = ends.entrySet().stream()
                .mapToDouble(end -> end.getValue()
                        * av_q2d(demuxer.format.streams(end.getKey()).time_base()))
                .max()
                .orElse(0);
        if (packets.isEmpty()
                || packets.getLast().has(AV_PKT_FLAG_CORRUPT)
                || (demuxer.kind().startsWith("mov") && packets.size() < listed)
                || Math.max(0, endS) < promisedSeconds(demuxer) - SHORTFALL_S) {
            throw new BadInputException(demuxer.file, "is cut off after " + packets.size() + " frames");
        }
        return packets;
    }

    private static double promisedSeconds(Demuxer demuxer) {
        if (demuxer.kind().equals("avi")) {
            return demuxer.stream.nb_frames() * av_q2d(demuxer.stream.time_base());
        }
        return demuxer.kind().startsWith("matroska") ? (double) demuxer.format.duration() / AV_TIME_BASE : 0;
    }

    private static List<Packet> presentationOrder(Demuxer demuxer, List<Packet> packets) {
        if (!demuxer.kind().equals("avi") && packets.stream().allMatch(packet -> packet.pts() != AV_NOPTS_VALUE)) {
            return packets.stream()
                    .sorted(Comparator.comparingLong(Packet::pts))
                    .toList();
        }
        if (demuxer.stream.codecpar().video_delay() == 0) {
            return packets;
        }
        // The container does not say how B-frames are reordered, so the decoder has to.
        int first = packets.getFirst().ordinal();
        List<Packet> order = new ArrayList<>();
        try (Demuxer again = new Demuxer(demuxer.file);
                Codec codec = new Codec(again, Codec.MOST_THREADS)) {
            for (int ordinal = 0; ordinal <= first + packets.size(); ordinal++) {
                if (!again.next()) {
                    codec.drain();
                } else if (ordinal >= first) {
                    codec.send(again.packet.pts(ordinal), true);
                }
                while (codec.receive()) {
                    long held = codec.frame.pts();
                    if (held >= first && held < first + packets.size()) {
                        order.add(packets.get((int) held - first));
                    }
                }
            }
        }
        return List.copyOf(order);
    }

    private static Clock clock(Demuxer demuxer, List<Packet> shown) {
        boolean byPts =
                !demuxer.kind().equals("avi") && shown.stream().allMatch(packet -> packet.pts() != AV_NOPTS_VALUE);
        long[] stamps = shown.stream()
                .mapToLong(byPts ? Packet::pts : Packet::dts)
                .sorted()
                .toArray();
        if (stamps[0] == AV_NOPTS_VALUE) {
            return Clock.counting(stamps.length);
        }
        double tickS = av_q2d(demuxer.stream.time_base());
        return new Clock(
                Arrays.stream(stamps)
                        .mapToDouble(stamp -> (stamp - stamps[0]) * tickS)
                        .toArray(),
                Clock.Kind.OWN_SECONDS);
    }
}
