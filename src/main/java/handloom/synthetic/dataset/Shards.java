package handloom.synthetic.dataset;

import handloom.BadInputException;
import handloom.geometry.Circle;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.inference.DetNetFrames;
import handloom.inference.KeyNetCrops;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Files of samples: NumPy arrays of records. A file appears whole or not at all, so training can read while they are made. */
public final class Shards {
    private static final int HEADER_BYTES = 256;
    private static final int CROP_BYTES = CropSample.SIZE * CropSample.SIZE + Float.BYTES * (KeyNetCrops.VALUES + 1);
    private static final String CROP_FIELDS =
            "('image', '|u1', (128, 128)), ('keypoints', '<f4', (21, 3)), ('present', '<f4')";

    // For each hand: x, y, radius, up x, up y, 1 if it is a right hand, and 1 if certain. A radius of 0 marks no hand.
    private static final int HAND_VALUES = 7;
    private static final String SCENE_FIELDS = "('image', '|u1', (" + DetNetFrames.HEIGHT + ", " + DetNetFrames.WIDTH
            + ")), ('hands', '<f4', (" + SceneSample.MAX_HANDS + ", 7))";

    private Shards() {}

    public static void writeCrops(Path file, List<CropSample> samples) throws IOException {
        ByteBuffer bytes = start(CROP_FIELDS, samples.size(), CROP_BYTES);
        for (CropSample sample : samples) {
            bytes.put(sample.image().pixels());
            for (float value : sample.keypoints()) {
                bytes.putFloat(value);
            }
            bytes.putFloat(sample.present() ? 1 : 0);
        }
        finish(file, bytes);
    }

    public static List<CropSample> readCrops(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int count = bytes.limit() / CROP_BYTES;
        if (bytes.limit() != HEADER_BYTES + count * CROP_BYTES
                || !bytes.slice(0, HEADER_BYTES).equals(ByteBuffer.wrap(header(CROP_FIELDS, count)))) {
            throw new BadInputException(file, "is cut off, or not a file of crops");
        }
        bytes.position(HEADER_BYTES);
        List<CropSample> samples = new ArrayList<>();
        while (bytes.hasRemaining()) {
            Image image = Image.blank(CropSample.SIZE, CropSample.SIZE, 1);
            bytes.get(image.pixels());
            float[] keypoints = new float[KeyNetCrops.VALUES];
            for (int i = 0; i < keypoints.length; i++) {
                keypoints[i] = bytes.getFloat();
            }
            samples.add(new CropSample(image, keypoints, bytes.getFloat() > 0));
        }
        return samples;
    }

    public static void writeScenes(Path file, List<SceneSample> samples) throws IOException {
        int labelBytes = Float.BYTES * HAND_VALUES * SceneSample.MAX_HANDS;
        ByteBuffer bytes = start(SCENE_FIELDS, samples.size(), DetNetFrames.WIDTH * DetNetFrames.HEIGHT + labelBytes);
        for (SceneSample sample : samples) {
            int end = bytes.put(sample.image().pixels()).position() + labelBytes;
            for (SceneSample.Label hand : sample.hands()) {
                Circle circle = hand.circle();
                for (double value : new double[] {
                    circle.centre().x(),
                    circle.centre().y(),
                    circle.radius(),
                    hand.up().x(),
                    hand.up().y()
                }) {
                    bytes.putFloat((float) value);
                }
                bytes.putFloat(hand.side() == Side.RIGHT ? 1 : 0).putFloat(hand.certain() ? 1 : 0);
            }
            bytes.position(end);
        }
        finish(file, bytes);
    }

    private static ByteBuffer start(String fields, int count, int recordBytes) {
        return ByteBuffer.allocate(HEADER_BYTES + count * recordBytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(header(fields, count));
    }

    /** Version 1.0 of the NPY format: a signature, the length of what follows, and a dictionary padded with spaces. */
    private static byte[] header(String fields, int count) {
        String signature = "\u0093NUMPY\1\0" + (char) (HEADER_BYTES - 10) + "\0";
        String text = signature + "{'descr': [" + fields + "], 'fortran_order': False, 'shape': (" + count + ",)}";
        return (text + " ".repeat(HEADER_BYTES - 1 - text.length()) + "\n").getBytes(StandardCharsets.ISO_8859_1);
    }

    private static void finish(Path file, ByteBuffer bytes) throws IOException {
        Path partial = file.resolveSibling(file.getFileName() + ".part");
        try (FileChannel out = FileChannel.open(
                partial, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            for (bytes.flip(); bytes.hasRemaining(); ) {
                out.write(bytes);
            }
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
