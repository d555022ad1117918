package handloom.inference.convert;

import ai.onnx.proto.OnnxMl.ModelProto;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import tools.jackson.databind.ObjectMapper;

/** The build step that makes the {@code general} pack's ONNX files from Google's npm package. */
public final class GeneralPackBuilder {
    private static final String VERSION = "0.4.1675469240";
    private static final String SHA_256 = "bdd5be939c60cbd72a49f4b6141407683cf2a67263598e1a44757d70b3dfcb8a";

    // Where the full palm detector lies in the packed assets.
    private static final int PALMS_FROM = 11;
    private static final int PALMS_TO = 2_341_291;

    private GeneralPackBuilder() {}

    /** Takes a folder for the download, and the pack's folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path pack = Path.of(arguments[1]);
        try (TarArchiveInputStream tar = new TarArchiveInputStream(
                new GZIPInputStream(new ByteArrayInputStream(fetch(Path.of(arguments[0])))))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.getName().equals("package/hand_landmark_full.tflite")) {
                    writeQuantised(pack, "landmarks", tar.readAllBytes());
                } else if (entry.getName().equals("package/hand_landmark_lite.tflite")) {
                    writeQuantised(pack, "landmarks-lite", tar.readAllBytes());
                } else if (entry.getName().equals("package/hands_solution_packed_assets.data")) {
                    write(
                            pack.resolve("palms.onnx"),
                            TfliteConverter.convert(Arrays.copyOfRange(tar.readAllBytes(), PALMS_FROM, PALMS_TO)));
                }
            }
        }
    }

    private static byte[] fetch(Path folder) throws IOException, InterruptedException {
        Path tarball = Files.createDirectories(folder).resolve("mediapipe-hands-" + VERSION + ".tgz");
        if (!Files.exists(tarball)) {
            String npm = System.getProperty("os.name").startsWith("Windows") ? "npm.cmd" : "npm";
            Process process = new ProcessBuilder(
                            npm, "pack", "--loglevel=error", "--ignore-scripts", "@mediapipe/hands@" + VERSION)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("npm could not fetch @mediapipe/hands: " + output);
            }
        }
        byte[] bytes = Files.readAllBytes(tarball);
        if (!DigestUtils.sha256Hex(bytes).equals(SHA_256)) {
            Files.delete(tarball);
            throw new IOException(tarball + " does not have the expected SHA-256, and was deleted");
        }
        return bytes;
    }

    private static void writeQuantised(Path pack, String name, byte[] tflite) throws IOException {
        float[][] ranges =
                new ObjectMapper().readValue(pack.resolve(name + ".ranges.json").toFile(), float[][].class);
        write(
                pack.resolve(name + ".onnx"),
                Quantiser.quantise(
                        ModelProto.parseFrom(TfliteConverter.convert(tflite)).getGraph(), ranges));
    }

    /** Replaces the file in one step, since a running Handloom may be about to load it. */
    private static void write(Path file, byte[] bytes) throws IOException {
        Files.move(Files.write(file.resolveSibling("partial.onnx"), bytes), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
