package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.image.Image;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"10,png", "12,png", "14,tiff", "16,png"})
    void deepGreyFillsTheRangeWithOneScaleForAFolder(int bits, String kind) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int brightest : new int[] {(1 << bits) - 1, 1 << (bits - 3), (1 << bits) - 1}) {
            BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY);
            image.getRaster().setPixels(0, 0, 2, 1, new int[] {1 << (bits - 3), brightest});
            files.add(folder.resolve(files.size() + "." + kind));
            ImageIO.write(image, kind, files.getLast().toFile());
        }
        try (Footage.Decoder decoder = new ImageFootage(folder, files).newDecoder(byte[]::new, 1)) {
            assertThat(PixelConverter.image(decoder.decode(0)).pixels()).containsExactly(32, 255);
            assertThat(PixelConverter.image(decoder.decode(1)).pixels()).containsExactly(32, 32);
        }
    }

    @Test
    void aPngComesBackExactlyWhateverItsName() throws IOException {
        Image image = Image.blank(37, 11, 3);
        new Random(1).nextBytes(image.pixels());
        Path file = folder.resolve("100%d a:b.PNG");
        Images.write(image, file);
        assertThat(Images.read(file).pixels()).isEqualTo(image.pixels());
        assertThat(Images.read(Files.move(file, folder.resolve("really-png.jpg")))
                        .pixels())
                .isEqualTo(image.pixels());
    }

    @Test
    void aPhotographIsTurnedAsItsExifSays() throws IOException {
        Path file = folder.resolve("photo.jpg");
        Images.write(NumberedClips.picture(1), file);
        byte[] jpeg = Files.readAllBytes(file);
        byte[] turnClockwise =
                HexFormat.of().parseHex("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000");
        Files.write(
                file,
                ByteBuffer.allocate(jpeg.length + turnClockwise.length)
                        .put(jpeg, 0, 2)
                        .put(turnClockwise)
                        .put(jpeg, 2, jpeg.length - 2)
                        .array());
        Image shown = Images.read(file);
        assertThat(shown.width()).isEqualTo(NumberedClips.HEIGHT);
        assertThat(shown.value(shown.width() - 4, 4, 0)).isCloseTo(230, within(6));
    }
}
