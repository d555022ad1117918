package handloom.inference;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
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
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An ONNX network with float inputs and outputs, run on the calling thread. Several threads may
 * run it at once, which uses the cores better than splitting a small network over them.
 */
final class Network implements AutoCloseable {
    private static final int LARGEST_BATCH = 8;

    private final OrtEnvironment environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    private final Path file;
    private final OrtSession session;
    private final Map<String, long[]> inputShapes = new LinkedHashMap<>();
    private final List<String> outputNames;
    private final List<Integer> outputSizes;
    private final int mostSamples;
    private final Queue<FloatBuffer[]> spareInputs = new ConcurrentLinkedQueue<>();

    /** How many values a kind of network takes in each input, and gives in each of its first outputs. */
    record Contract(String name, List<Integer> inputs, List<Integer> outputs) {}

    Network(Path file, Contract contract) {
        this(file, contract, Gpu.ASKED_FOR);
    }

    Network(Path file, Contract contract, Gpu gpu) {
        this.file = file;
        try {
            environment.setTelemetry(false);
            session = gpu.open(options -> {
                options.setIntraOpNumThreads(1);
                return environment.createSession(file.toString(), options);
            });
            outputSizes = sizes(session.getOutputInfo().values());
            if (!sizes(session.getInputInfo().values()).equals(contract.inputs())
                    || Collections.indexOfSubList(outputSizes, contract.outputs()) != 0) {
                session.close();
                throw new BadInputException(file, "does not have the inputs and outputs of " + contract.name());
            }
            for (NodeInfo input : session.getInputInfo().values()) {
                inputShapes.put(input.getName(), shape(input));
            }
            outputNames = List.copyOf(session.getOutputNames());
            boolean batches = Stream.of(session.getInputInfo(), session.getOutputInfo())
                    .flatMap(nodes -> nodes.values().stream())
                    .allMatch(Network::takesBatches);
            mostSamples = batches ? LARGEST_BATCH : 1;
        } catch (OrtException e) {
            throw new BadInputException(file, "not a network that ONNX Runtime can load: " + e.getMessage(), e);
        }
    }

    private static boolean takesBatches(NodeInfo node) {
        return node.getInfo() instanceof TensorInfo tensor && !tensor.isScalar() && tensor.getShape()[0] < 0;
    }

    /** A free dimension is the batch. Anything but floats has no size. */
    private static long[] shape(NodeInfo node) {
        return node.getInfo() instanceof TensorInfo tensor && tensor.type == OnnxJavaType.FLOAT
                ? Arrays.stream(tensor.getShape())
                        .map(size -> Math.max(1, size))
                        .toArray()
                : new long[] {0};
    }

    private static List<Integer> sizes(Collection<NodeInfo> nodes) {
        return nodes.stream()
                .map(node -> (int) Arrays.stream(shape(node)).asDoubleStream().reduce(1, (a, b) -> a * b))
                .toList();
    }

    /** How many samples one run can take. */
    int mostSamples() {
        return mostSamples;
    }

    /** Lets {@code fill} write one sample's inputs, and returns the outputs, flat; both in the graph's order. */
    float[][] run(Consumer<FloatBuffer[]> fill) {
        return run(1, outputNames.size(), fill);
    }

    /** The same for several samples, which follow each other in each input and output, and for the first outputs alone. */
    float[][] run(int samples, int outputCount, Consumer<FloatBuffer[]> fill) {
        FloatBuffer[] buffers = Objects.requireNonNullElseGet(spareInputs.poll(), this::allocateInputs);
        Map<String, OnnxTensor> tensors = new HashMap<>();
        try {
            Arrays.stream(buffers).forEach(FloatBuffer::clear);
            fill.accept(buffers);
            for (Map.Entry<String, long[]> input : inputShapes.entrySet()) {
                FloatBuffer buffer = buffers[tensors.size()];
                long[] shape = input.getValue().clone();
                shape[0] *= samples;
                buffer.clear().limit(buffer.capacity() / mostSamples * samples);
                tensors.put(input.getKey(), OnnxTensor.createTensor(environment, buffer, shape));
            }
            try (OrtSession.Result result =
                    session.run(tensors, new LinkedHashSet<>(outputNames.subList(0, outputCount)))) {
                float[][] outputs = new float[outputCount][];
                Arrays.setAll(outputs, i -> values(result.get(i), samples * outputSizes.get(i)));
                return outputs;
            }
        } catch (OrtException e) {
            throw new BadInputException(file, "the network failed to run: " + e.getMessage(), e);
        } finally {
            tensors.values().forEach(OnnxTensor::close);
            spareInputs.add(buffers);
        }
    }

    /** ONNX Runtime does not hold a graph to the shapes that it declares. */
    private float[] values(OnnxValue output, int count) {
        FloatBuffer values = output instanceof OnnxTensor tensor ? tensor.getFloatBuffer() : null;
        if (values == null || values.remaining() != count) {
            throw new BadInputException(file, "gives other outputs than it declares");
        }
        return values.array();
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
        byte[] pixels = image.pixels();
        float[] row = new float[image.width()];
        for (int first = 0; first < pixels.length; first += row.length) {
            putLevels(pixels, first, row);
            buffer.put(row);
        }
    }

    private static void putLevels(byte[] pixels, int first, float[] row) {
        for (int x = 0; x < row.length; x++) {
            row[x] = (pixels[first + x] & 255) * (1 / 255f);
        }
    }

    private FloatBuffer[] allocateInputs() {
        return inputShapes.values().stream()
                .map(shape -> Math.toIntExact(
                        Arrays.stream(shape).reduce((long) Float.BYTES * mostSamples, Math::multiplyExact)))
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
