package handloom.recording;

import handloom.BadInputException;
import handloom.image.Image;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Reads and writes stills. */
public final class Images {
    private static final int JPEG_QUANTISER = 2;

    private Images() {}

    /** PNG, JPEG, TIFF, BMP, PGM, PPM or WebP, turned as its orientation tag says. */
    public static Image read(Path file) {
        try (PixelConverter converter = new PixelConverter()) {
            return decode(file, raw -> converter.convert(raw, PixelConverter.usedBits(raw)));
        }
    }

    /** As PNG if the name ends so, else as JPEG. */
    public static void write(Image image, Path file) throws IOException {
        boolean png = file.toString().toLowerCase(Locale.ROOT).endsWith(".png");
        try (Encoder encoder = png ? Encoder.png(image) : Encoder.jpeg(image, JPEG_QUANTISER);
                OutputStream out = Files.newOutputStream(file)) {
            Encoder.Sink sink = packet -> {
                byte[] bytes = new byte[packet.size()];
                packet.data().get(bytes);
                out.write(bytes);
            };
            encoder.encode(image, sink);
            encoder.finish(sink);
        }
    }

    static <T> T decode(Path file, Function<AVFrame, T> use) {
        try (Demuxer demuxer = new Demuxer(file);
                Codec codec = new Codec(demuxer, 1)) {
            if (demuxer.next()) {
                codec.send(demuxer.packet, true);
            }
            codec.drain();
            if (!codec.receive()) {
                throw new BadInputException(file, "is cut off, or not an image");
            }
            return use.apply(codec.frame);
        }
    }
}
