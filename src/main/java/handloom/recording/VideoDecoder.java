package handloom.recording;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import handloom.BadInputException;
import handloom.image.Raster;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Reaches exact pictures in a video. Each packet is stamped with its picture's number, which the decoder hands on. */
final class VideoDecoder implements Footage.Decoder {
    private final VideoIndex index;
    private final int usedBits;
    private final Codec codec;
    private final PixelConverter converter;
    private Demuxer demuxer;
    private int nextPacket;
    private int nextPicture;
    private boolean drained;

    /** Added to the stamps and raised at each seek, since the HEVC decoder still hands out older pictures after one. */
    private long epoch;

    VideoDecoder(Path file, VideoIndex index, int usedBits, IntFunction<byte[]> memory, int threads) {
        this.index = index;
        this.usedBits = usedBits;
        demuxer = new Demuxer(file);
        try {
            codec = new Codec(demuxer, threads);
        } catch (BadInputException e) {
            demuxer.close();
            throw e;
        }
        converter = new PixelConverter(memory);
    }

    @Override
    public Raster decode(int picture) {
        return converter.raster(raw(picture), usedBits);
    }

    /** Valid until the next call. */
    AVFrame raw(int picture) {
        int key = index.keyBefore(picture);
        if (picture < nextPicture || index.keys().get(key).firstPicture() > nextPicture) {
            seek(key);
        }
        nextPicture = Integer.MAX_VALUE;
        while (true) {
            if (codec.receive()) {
                long number = codec.frame.pts() == AV_NOPTS_VALUE ? -1 : codec.frame.pts() - epoch;
                if (number == picture) {
                    nextPicture = picture + 1;
                    return codec.frame;
                }
                if (number > picture) {
                    throw damaged(picture);
                }
            } else if (drained) {
                throw damaged(picture);
            } else if (nextPacket < index.pictureOfPacket().length && demuxer.next()) {
                send(picture);
            } else {
                codec.drain();
                drained = true;
            }
        }
    }

    private void send(int firstWanted) {
        int picture = index.pictureOfPacket()[nextPacket++];
        codec.send(demuxer.packet.pts(epoch + picture), picture >= firstWanted);
    }

    private void seek(int keyNumber) {
        VideoIndex.Key key = index.keys().get(keyNumber);
        codec.reset();
        epoch += 1L << 32;
        drained = false;
        // Some containers land late, so aim earlier and earlier; the start of the file cannot miss.
        boolean found = false;
        for (int early = 0; !found && early <= keyNumber; early = 2 * early + 1) {
            found = demuxer.seek(index.keys().get(keyNumber - early).timestamp()) && skipTo(key);
        }
        if (!found) {
            Demuxer fresh = new Demuxer(demuxer.file);
            demuxer.close();
            demuxer = fresh;
            for (int packet = 0; packet <= key.packet(); packet++) {
                if (!demuxer.next()) {
                    throw damaged(key.firstPicture());
                }
            }
        }
        nextPacket = key.packet();
        send(0);
    }

    private boolean skipTo(VideoIndex.Key key) {
        while (key.filePosition() >= 0 && demuxer.next() && demuxer.packet.pos() <= key.filePosition()) {
            if (demuxer.packet.pos() == key.filePosition() && (demuxer.packet.flags() & AV_PKT_FLAG_KEY) != 0) {
                return true;
            }
        }
        return false;
    }

    private BadInputException damaged(int picture) {
        return new BadInputException(demuxer.file, "is damaged: frame " + picture + " cannot be decoded");
    }

    @Override
    public void close() {
        converter.close();
        codec.close();
        demuxer.close();
    }
}
