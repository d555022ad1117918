package handloom.inference.convert;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import handloom.image.Contrast;
import handloom.image.Image;
import handloom.recording.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.ObjectMapper;

/** Measures the ranges that {@link Quantiser} needs. It is run by hand when the networks change, not by the build. */
public final class RangeMeter {
    private static final int SIZE = 224;

    // The most extreme pictures may clip, which leaves finer steps for the rest.
    private static final double COVERED = 0.9;

    private RangeMeter() {}

    /** Takes a TensorFlow Lite landmark network, the JSON file to write, and square crops of upright hands. */
    public static void main(String[] arguments) throws IOException, OrtException {
        ModelProto.Builder model =
                ModelProto.parseFrom(TfliteConverter.convert(Files.readAllBytes(Path.of(arguments[0])))).toBuilder();
        List<String> names = Quantiser.measured(model.getGraph());
        model.getGraphBuilder().clearOutput();
        names.forEach(name ->
                model.getGraphBuilder().addOutput(ValueInfoProto.newBuilder().setName(name)));
        int pictures = arguments.length - 2;
        float[][][] extremes = new float[names.size()][2][pictures];
        OrtEnvironment environment = OrtEnvironment.getEnvironment();
        try (OrtSession session = environment.createSession(model.build().toByteArray())) {
            for (int picture = 0; picture < pictures; picture++) {
                try (OnnxTensor input = OnnxTensor.createTensor(
                                environment, planes(Images.read(Path.of(arguments[2 + picture])), picture % 2 == 0));
                        OrtSession.Result result =
                                session.run(Map.of(model.getGraph().getInput(0).getName(), input))) {
                    for (int i = 0; i < names.size(); i++) {
                        for (float value :
                                ((OnnxTensor) result.get(i)).getFloatBuffer().array()) {
                            extremes[i][0][picture] = Math.max(extremes[i][0][picture], -value);
                            extremes[i][1][picture] = Math.max(extremes[i][1][picture], value);
                        }
                    }
                }
            }
        }
        new ObjectMapper()
                .writeValue(
                        Path.of(arguments[1]).toFile(),
                        Arrays.stream(extremes)
                                .map(ends -> new float[] {0 - covering(ends[0]), covering(ends[1])})
                                .toList());
    }

    private static float covering(float[] values) {
        Arrays.sort(values);
        return Math.round(100 * values[(int) (COVERED * (values.length - 1))]) / 100f;
    }

    private static float[][][][] planes(Image crop, boolean grey) {
        Image image = Contrast.stretched(crop);
        float[][][][] planes = new float[1][3][SIZE][SIZE];
        for (int i = 0; i < 3 * SIZE * SIZE; i++) {
            int x = i % SIZE;
            int y = i / SIZE % SIZE;
            int channel = i / (SIZE * SIZE);
            planes[0][channel][y][x] =
                    image.value(x * image.width() / SIZE, y * image.height() / SIZE, grey ? 1 : channel) / 255f;
        }
        return planes;
    }
}
