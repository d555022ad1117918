package handloom.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.Home;
import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.KeypointEstimator.Effort;
import handloom.inference.KeypointEstimator.Request;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelPackTest {
    @TempDir
    Path folder;

    private void refused(String manifest, String cause) throws IOException {
        Files.writeString(folder.resolve("manifest.json"), manifest);
        assertThatThrownBy(() -> ModelPack.load(folder.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(folder.toString(), cause)
                .hasMessageNotContaining("\n");
    }

    private static String manifest(String kind, String file) {
        return """
                {"version": 1,
                 "detector": {"kind": "mediapipe-palms", "file": "net.onnx"},
                 "estimator": {"kind": "%s", "file": "%s"}}
                """.formatted(kind, file);
    }

    @Test
    void aBadPackGetsOneLine() throws IOException {
        Files.writeString(folder.resolve("net.onnx"), "not a network");
        refused("{", "JSON");
        refused("{\"version\": 2}", "version '2'");
        refused(manifest("mystery", "net.onnx"), "mystery");
        refused(manifest("mediapipe-landmarks", "../net.onnx"), "not in the pack's folder");
        refused(manifest("mediapipe-landmarks", "net.onnx"), "ONNX Runtime");
        Files.copy(Home.resolve("models/megatrack/detnet.onnx"), folder.resolve("other.onnx"));
        refused(manifest("keynet", "other.onnx"), "inputs and outputs of a KeyNet");
    }

    @Test
    void aGpuThatIsNotThereIsReportedOnceAndTheProcessorTakesOver() {
        List<String> notices = new ArrayList<>();
        Gpu gpu = new Gpu("CUDA", notices::add);
        for (int i = 0; i < 2; i++) {
            try (Network network =
                    new Network(Home.resolve("models/megatrack/keynet.onnx"), KeyNetEstimator.CONTRACT, gpu)) {
                assertThat(network.run(_ -> {})[2][0]).isLessThan(0.5f);
            }
        }
        assertThat(notices)
                .singleElement()
                .asString()
                .contains("processor", "cuda")
                .doesNotContain("\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"standard", "megatrack", "a KeyNet that takes one crop at a time"})
    void cropsLookedAtTogetherGetWhatEachGetsAlone(String name) throws IOException {
        Files.copy(Home.resolve("models/megatrack/keynet.onnx"), folder.resolve("net.onnx"));
        Files.writeString(folder.resolve("manifest.json"), manifest("keynet", "net.onnx"));
        try (ModelPack pack = ModelPack.load(ModelPack.builtIn().contains(name) ? name : folder.toString());
                Recording sample = Recordings.open(RecordingSource.of(Home.resolve("sample-sessions/headset")))) {
            List<Request> requests = IntStream.range(0, 19)
                    .mapToObj(i -> {
                        View view = sample.views(i).get(i % 4);
                        CropCamera crop = HandCrops.around(view.camera(), new Box(150 + 9 * i, 200, 300 + 9 * i, 350));
                        return new Request(view, crop, Side.values()[i % 2], null, Effort.values()[i % 3]);
                    })
                    .toList();
            assertThat(pack.estimator().estimate(requests))
                    .usingRecursiveComparison()
                    .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-3, Double.class)
                    .isEqualTo(requests.stream().map(pack.estimator()::estimate).toList());
            assertThat(pack.estimator().estimate(List.of())).isEmpty();
        }
    }

    @Test
    void anUnknownNameListsThePacks() {
        assertThatThrownBy(() -> ModelPack.load("genreal")).hasMessageContainingAll("genreal", "general");
    }

    @Test
    void aVersionOneManifestSavedOnWindowsLoads() throws IOException {
        Files.copy(Home.resolve("models/general/landmarks-lite.onnx"), folder.resolve("net.onnx"));
        Files.writeString(
                folder.resolve("manifest.json"),
                "\uFEFF" + manifest("MediaPipe-Landmarks", "net.onnx").replace("\n", "\r\n"));
        Camera camera = new Camera("cam", new Intrinsics(64, 64, 60, 60, 32, 32, BrownLens.IDEAL), Rigid.IDENTITY);
        try (ModelPack pack = ModelPack.load(folder.toString())) {
            KeypointEstimate estimate = pack.estimator()
                    .estimate(new Request(
                            new View(0, camera, Image.blank(64, 64, 1)),
                            HandCrops.around(camera, new Box(10, 10, 50, 50)),
                            Side.LEFT,
                            null));
            assertThat(estimate.presence()).isLessThan(0.5);
        }
    }
}
