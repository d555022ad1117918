package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import handloom.BadInputException;
import handloom.image.Image;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VideoFootageTest {
    @TempDir
    Path folder;

    /** The decoder is asked directly, since a cache would hide a seek that misses. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        b-frames.mp4 | 0  | 0 | -i IN -c copy
        b-frames.mkv | 0  | 0 | -i IN -c copy
        b-frames.ts  | 0  | 0 | -i IN -c copy
        b-frames.avi | 0  | 0 | -i IN -c copy
        raw.h264     | 0  | 0 | -i IN -c copy
        hevc.mov     | 0  | 0 | -i HEVC -c copy
        hevc.mkv     | 0  | 0 | -i HEVC -c copy
        trimmed.mp4  | 36 | 0 | -ss 1.19 -i IN -c copy
        mpeg4.avi    | 0  | 0 | -i IN -c:v mpeg4 -bf 2 -q:v 3
        mpeg2.mpg    | 0  | 0 | -i IN -c:v mpeg2video -bf 2 -q:v 3
        mjpeg.avi    | 0  | 0 | -i IN -c:v mjpeg
        vp9.webm     | 0  | 0 | -i IN -c:v libvpx-vp9 -g 30 -cpu-used 5
        10-bit.mkv   | 0  | 0 | -i IN -c:v ffv1 -pix_fmt gray10le
        sound.mkv    | 0  | 0 | -i IN -f lavfi -i sine=d=6 -c:v copy -c:a aac
        variable.mp4 | 0  | 0 | -i IN -vf settb=1/9000,setpts=N*300+N*N*4 -fps_mode passthrough -enc_time_base 1/9000 -c:v mpeg4 -bf 2 -q:v 3
        dropped.mp4  | 0  | 7 | -i IN -vf select=mod(n+1\\,7) -fps_mode passthrough -c:v mpeg4 -bf 2 -q:v 3
        dropped.avi  | 0  | 7 | -i IN -vf select=mod(n+1\\,7) -fps_mode passthrough -c:v mpeg4 -q:v 3
        """)
    void everySeekIsExact(String name, int first, int dropEvery, String arguments) throws Exception {
        VideoFootage video = new VideoFootage(NumberedClips.derive(folder.resolve(name), arguments));
        int[] expected = IntStream.range(first, NumberedClips.COUNT)
                .filter(n -> dropEvery == 0 || (n + 1) % dropEvery != 0)
                .toArray();
        assertThat(video.count()).isEqualTo(expected.length);
        try (Footage.Decoder decoder = video.newDecoder(byte[]::new, Codec.MOST_THREADS)) {
            List<Image> inOrder = IntStream.range(0, expected.length)
                    .mapToObj(decoder::decode)
                    .map(PixelConverter::image)
                    .toList();
            assertThat(inOrder.stream().mapToInt(NumberedClips::number).toArray())
                    .isEqualTo(expected);
            new Random(1)
                    .ints(200, 0, expected.length)
                    .forEach(picture -> assertThat(PixelConverter.image(decoder.decode(picture))
                                    .pixels())
                            .as("picture %d", picture)
                            .isEqualTo(inOrder.get(picture).pixels()));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-display_rotation 90",
                "-display_rotation 180",
                "-display_rotation 270",
                "-display_hflip",
                "-display_rotation 90 -display_vflip"
            })
    void rotationTagsGiveWhatAPlayerShows(String tag) throws Exception {
        Path tagged = NumberedClips.derive(folder.resolve("tagged.mp4"), tag + " -i IN -c copy");
        VideoFootage shown =
                new VideoFootage(NumberedClips.derive(folder.resolve("shown.mkv"), "-i " + tagged + " -c:v ffv1"));
        VideoFootage video = new VideoFootage(tagged);
        assertThat(video.width()).isEqualTo(shown.width());
        try (Footage.Decoder ours = video.newDecoder(byte[]::new, 1);
                Footage.Decoder theirs = shown.newDecoder(byte[]::new, 1)) {
            new Random(2)
                    .ints(200, 0, NumberedClips.COUNT)
                    .forEach(picture -> assertThat(
                                    PixelConverter.image(ours.decode(picture)).pixels())
                            .isEqualTo(
                                    PixelConverter.image(theirs.decode(picture)).pixels()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cut.mp4,-i IN -c copy",
        "fast.mp4,-i IN -c copy -movflags faststart",
        "cut.mkv,-i IN -c copy",
        "cut.avi,-i IN -c:v mjpeg"
    })
    void aCutOffVideoIsRefused(String name, String arguments) throws Exception {
        Path file = NumberedClips.derive(folder.resolve(name), arguments);
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length * 2 / 3));
        assertThatThrownBy(() -> new VideoFootage(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(name, "cut off");
    }

    @Test
    void aPlaylistUnderAVideosNameIsNotFollowed() throws IOException {
        NumberedClips.video(folder.resolve("other.mp4"), 0, 3);
        Path playlist = Files.writeString(folder.resolve("cam0.mp4"), "ffconcat version 1.0\nfile other.mp4\n");
        assertThatThrownBy(() -> new VideoFootage(playlist)).isInstanceOf(BadInputException.class);
    }

    @Test
    void theRateSurvivesAContainerThatRoundsToMilliseconds() throws Exception {
        assertThat(new VideoFootage(NumberedClips.derive(folder.resolve("a.mkv"), "-i IN -c copy"))
                        .clock()
                        .rate())
                .isCloseTo(29.97, within(0.01));
    }

    @Test
    void colourIsKeptAndGreyGetsOneChannel() throws IOException {
        Image orange = Image.blank(32, 32, 3);
        byte[] rgb = {(byte) 240, (byte) 140, 30};
        IntStream.range(0, orange.pixels().length).forEach(i -> orange.pixels()[i] = rgb[i % 3]);
        Image grey = Image.blank(32, 32, 3);
        Arrays.fill(grey.pixels(), (byte) 40);
        Path file = folder.resolve("two.mp4");
        try (VideoWriter writer = new VideoWriter(file, 32, 32, 30, 10)) {
            writer.write(orange);
            writer.write(grey);
        }
        try (Footage.Decoder decoder = new VideoFootage(file).newDecoder(byte[]::new, 1)) {
            Image first = PixelConverter.image(decoder.decode(0));
            IntStream.range(0, 3).forEach(c -> assertThat(first.value(9, 9, c)).isCloseTo(rgb[c] & 0xff, within(4)));
            Image second = PixelConverter.image(decoder.decode(1));
            assertThat(second.channels()).isEqualTo(1);
            assertThat(second.value(9, 9, 0)).isCloseTo(40, within(2));
        }
    }
}
