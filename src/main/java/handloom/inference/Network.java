package handloom.inference;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import handloom.BadInputException;
import handloom.image.Contrast;
import handloom.image.Image;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * An ONNX network with float inputs and outputs, run one sample at a time on the calling thread. Several threads may
 * run it at once, which uses the cores better than splitting a small network over them.
 */
final class Network implements AutoCloseable {
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    private final Path file;
    private final OrtSession session;
    private final Map<String, long[]> inputShapes = new LinkedHashMap<>();
    private final java.util.Queue<FloatBuffer[]> spareInputs = new java.util.concurrent.ConcurrentLinkedQueue<>();

    Network(Path file) {
        this.file = file;
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            environment.setTelemetry(false);
            options.setIntraOpNumThreads(1);
            session = environment.createSession(file.toString(), options);
            for (NodeInfo input : session.getInputInfo().values()) {
                // A free dimension is the batch.
                long[] shape = Arrays.stream(((TensorInfo) input.getInfo()).getShape())
                        .map(size -> Math.max(1, size))
                        .toArray();
                inputShapes.put(input.getName(), shape);
            }
        } catch (OrtException e) {
            throw new BadInputException(file, "not a network that ONNX Runtime can load: " + e.getMessage(), e);
        }
    }

    /** Lets {@code fill} write the inputs, in the graph's order, and returns the outputs, flat, in the graph's order. */
    float[][] run(Consumer<FloatBuffer[]> fill) {
        FloatBuffer[] buffers = Objects.requireNonNullElseGet(spareInputs.poll(), this::allocateInputs);
        Map<String, OnnxTensor> tensors = new HashMap<>();
        try {
            Arrays.stream(buffers).forEach(FloatBuffer::clear);
            fill.accept(buffers);
            for (Map.Entry<String, long[]> input : inputShapes.entrySet()) {
                tensors.put(
                        input.getKey(),
                        OnnxTensor.createTensor(environment, buffers[tensors.size()].clear(), input.getValue()));
            }
            try (OrtSession.Result result = session.run(tensors)) {
                float[][] outputs = new float[result.size()][];
                Arrays.setAll(
                        outputs,
                        i -> ((OnnxTensor) result.get(i)).getFloatBuffer().array());
                return outputs;
            }
        } catch (OrtException e) {
            throw new BadInputException(file, "the network failed to run: " + e.getMessage(), e);
        } finally {
            tensors.values().forEach(OnnxTensor::close);
            spareInputs.add(buffers);
        }
    }

    /** Writes an image as three planes of stretched levels from 0 to 1; a grey one is repeated. */
    static void putColourPlanes(Image image, FloatBuffer buffer) {
        float[] levels = Contrast.levels(image);
        byte[] pixels = image.pixels();
        int channels = image.channels();
        float[] row = new float[image.width()];
        int area = image.width() * image.height();
        for (int first = 0; first < area; first += row.length) {
            for (int plane = 0; plane < 3; plane++) {
                if (plane < channels) {
                    for (int x = 0, at = first * channels + plane; x < row.length; x++, at += channels) {
                        row[x] = levels[pixels[at] & 255];
                    }
                }
                buffer.put(plane * area + first, row);
            }
        }
    }

    /** Writes a grey image as levels from 0 to 1. */
    static void putGrey(Image image, FloatBuffer buffer) {
        float[] levels = new float[image.pixels().length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (image.pixels()[i] & 255) / 255f;
        }
        buffer.put(levels);
    }

    private FloatBuffer[] allocateInputs() {
        return inputShapes.values().stream()
                .map(shape -> Math.toIntExact(Arrays.stream(shape).reduce(Float.BYTES, Math::multiplyExact)))
                .map(bytes -> ByteBuffer.allocateDirect(bytes)
                        .order(ByteOrder.nativeOrder())
                        .asFloatBuffer())
                .toArray(FloatBuffer[]::new);
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
