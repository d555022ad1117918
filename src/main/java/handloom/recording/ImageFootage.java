package handloom.recording;

import handloom.image.Image;
import handloom.image.Raster;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Pictures that each have a file. */
public final class ImageFootage implements Footage {
    private final Path folder;
    private final List<Path> files;

    private final int usedBits;
    private final int width;
    private final int height;

    public ImageFootage(Path folder, List<Path> files) {
        this.folder = folder;
        this.files = List.copyOf(files);

        Image first = Images.read(files.getFirst());
        width = first.width();
        height = first.height();
        // One depth for the whole folder keeps the brightness from flickering.
        usedBits = first.channels() > 1
                ? 0
                : IntStream.of(0, files.size() / 2, files.size() - 1)
                        .map(i -> Images.decode(files.get(i), PixelConverter::usedBits))
                        .max()
                        .orElseThrow();
    }

    List<Path> files() {
        return files;
    }

    @Override
    public Path path() {
        return folder;
    }

    @Override
    public int count() {
        return files.size();
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public int entryPoint(int picture) {
        return picture;
    }

    @Override
    public Decoder newDecoder(IntFunction<byte[]> memory, int threads) {
        PixelConverter converter = new PixelConverter(memory);
        return new Decoder() {
            @Override
            public Raster decode(int picture) {
                return Images.decode(
                        files.get(picture),
                        raw -> converter.raster(raw, usedBits > 0 ? usedBits : PixelConverter.usedBits(raw)));
            }

            @Override
            public void close() {
                converter.close();
            }
        };
    }
}
