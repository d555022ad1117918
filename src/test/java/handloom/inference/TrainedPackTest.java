package handloom.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import handloom.Home;
import handloom.cli.Cli;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** From samples made in Java, through a few steps of training in PyTorch, back to Java. */
class TrainedPackTest {
    private static final String PYTHON = System.getProperty("handloom.python", "");

    @TempDir
    Path folder;

    private void python(Object... arguments) throws IOException, InterruptedException {
        Path log = folder.resolve("log.txt");
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(PYTHON), Stream.of(arguments).map(String::valueOf))
                                .toList())
                .directory(Home.resolve("training").toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    }

    @Test
    void javaGetsTheOutputsThatPyTorchDoes() throws IOException, InterruptedException {
        assumeTrue(!PYTHON.isEmpty(), "needs -Dhandloom.python=PYTHON, with the training package's dependencies");
        Path pack = folder.resolve("pack");
        Cli.run("dataset", "--out", folder.resolve("set"), "--crops", 20, "--scenes", 10)
                .succeeded();
        python("-m", "tests.reference", folder.resolve("set"), pack, Home.resolve("models/megatrack"));
        ModelPack.load(pack.toString()).close();
        JsonNode reference =
                new ObjectMapper().readTree(pack.resolve("reference.json").toFile());
        for (String name : List.of("keynet", "detnet")) {
            float[][] inputs =
                    new ObjectMapper().convertValue(reference.get(name).get("inputs"), float[][].class);
            float[][] expected =
                    new ObjectMapper().convertValue(reference.get(name).get("outputs"), float[][].class);
            Network.Contract contract = name.equals("keynet") ? KeyNetEstimator.CONTRACT : DetNetDetector.CONTRACT;
            float[][] outputs = run(pack.resolve(name + ".onnx"), contract, inputs, 1);
            assertThat(outputs).hasNumberOfRows(expected.length);
            for (int i = 0; i < outputs.length; i++) {
                // DetNet's circles are in pixels; all else is of the order of 1.
                float tolerance = name.equals("detnet") && i == 1 ? 0.05f : 2e-3f;
                assertThat(outputs[i]).as("%s, output %d", name, i).containsExactly(expected[i], within(tolerance));
            }
            // KeyNet's keypoints in crop widths, and DetNet's confidences.
            float[] twice = run(pack.resolve(name + "-int8.onnx"), contract, inputs, 2)[0];
            for (int first : new int[] {0, twice.length / 2}) {
                assertThat(Arrays.copyOfRange(twice, first, first + twice.length / 2))
                        .as("%s in 8 bits, in a batch", name)
                        .containsExactly(expected[0], within(name.equals("keynet") ? 0.03f : 0.2f));
            }
        }
    }

    private static float[][] run(Path file, Network.Contract contract, float[][] inputs, int copies) {
        try (Network network = new Network(file, contract)) {
            Consumer<FloatBuffer[]> fill = buffers -> {
                for (int i = 0; i < copies * inputs.length; i++) {
                    buffers[i % inputs.length].put(inputs[i % inputs.length]);
                }
            };
            return copies == 1 ? network.run(fill) : network.run(copies, 1, fill);
        }
    }
}
