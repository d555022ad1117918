package handloom.inference.convert;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Rewrites a converted landmark network's convolutions in 8-bit integers, with a scale for each filter. Channels are
 * padded with zeros to the multiples that ONNX Runtime's fast kernels need.
 */
final class Quantiser {
    // Without VNNI, pairs of products are summed in 16 bits, which weights of 8 bits could overflow.
    private static final int LARGEST_WEIGHT = 63;

    private static final int INPUT_CHANNELS = 4;
    private static final int CHANNEL_MULTIPLE = 16;

    /** A tensor of bytes, with the names of its scale and zero point. */
    private record Bytes(String name, float scale, String scaleName, String zeroName, int channels) {}

    private final GraphProto source;
    private final Iterator<float[]> ranges;
    private final OnnxGraph graph = new OnnxGraph();
    private final Map<String, TensorProto> constants = new HashMap<>();
    private final Map<String, Bytes> bytes = new HashMap<>();
    private final Map<String, String> floats = new HashMap<>();

    private Quantiser(GraphProto source, float[][] ranges) {
        this.source = source;
        this.ranges = List.of(ranges).iterator();
        source.getInitializerList().forEach(tensor -> constants.put(tensor.getName(), tensor));
    }

    /** Takes the lowest and highest value of each of {@link #measured}. */
    static byte[] quantise(GraphProto source, float[][] ranges) {
        return new Quantiser(source, ranges).quantise();
    }

    /** The results of convolutions and sums, after clipping where there is any. */
    static List<String> measured(GraphProto graph) {
        List<String> names = new ArrayList<>();
        for (NodeProto node : graph.getNodeList()) {
            if (node.getOpType().equals("Clip")) {
                names.set(names.size() - 1, node.getOutput(0));
            } else if (Set.of("Conv", "Add").contains(node.getOpType())) {
                names.add(node.getOutput(0));
            }
        }
        return names;
    }

    private byte[] quantise() {
        ValueInfoProto input = source.getInput(0);
        Bytes image = quantised(graph.input(shape(input)), new float[] {0, 1}, INPUT_CHANNELS);
        String padded = graph.node("Pad", List.of(image.name(), graph.longs(0, 0, 0, 0, 0, INPUT_CHANNELS - 3, 0, 0)));
        bytes.put(input.getName(), named(image, padded));
        for (NodeProto node : source.getNodeList()) {
            String result = node.getOutput(0);
            switch (node.getOpType()) {
                case "Conv" -> bytes.put(result, convolution(node));
                // The range of a clipped result already ends where it is clipped.
                case "Clip" -> bytes.put(result, bytes(node.getInput(0)));
                case "Add" ->
                    bytes.put(
                            result,
                            quantised(
                                    copy(node),
                                    ranges.next(),
                                    bytes(node.getInput(0)).channels()));
                default -> floats.put(result, copy(node));
            }
        }
        source.getOutputList().forEach(output -> graph.output(asFloat(output.getName()), shape(output)));
        return graph.toBytes();
    }

    private Bytes convolution(NodeProto node) {
        Bytes input = bytes(node.getInput(0));
        TensorProto filters = constant(node.getInput(1));
        FloatBuffer weights = numbers(filters);
        FloatBuffer biases = numbers(constant(node.getInput(2)));
        int count = (int) filters.getDims(0);
        int size = weights.capacity() / count;
        boolean depthwise = filters.getDims(1) == 1;
        int channels = (count + CHANNEL_MULTIPLE - 1) / CHANNEL_MULTIPLE * CHANNEL_MULTIPLE;
        int depth = depthwise ? 1 : input.channels();
        int paddedSize = size / (int) filters.getDims(1) * depth;

        byte[] rounded = new byte[channels * paddedSize];
        float[] scales = new float[channels];
        Arrays.fill(scales, 1);
        ByteBuffer roundedBiases = ByteBuffer.allocate(channels * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int filter = 0; filter < count; filter++) {
            // A filter of next to nothing must still leave its bias room in 32 bits.
            float largest = Math.max(1e-6f, Math.abs(biases.get(filter)) / input.scale() / (1 << 20));
            for (int i = 0; i < size; i++) {
                largest = Math.max(largest, Math.abs(weights.get(filter * size + i)));
            }
            scales[filter] = largest / LARGEST_WEIGHT;
            for (int i = 0; i < size; i++) {
                rounded[filter * paddedSize + i] = (byte) Math.round(weights.get(filter * size + i) / scales[filter]);
            }
            roundedBiases.putInt(Math.round(biases.get(filter) / (scales[filter] * input.scale())));
        }

        Bytes result = unnamed(ranges.next(), channels);
        List<String> inputs = List.of(
                input.name(),
                input.scaleName(),
                input.zeroName(),
                graph.constant(DataType.INT8, rounded, channels, depth, filters.getDims(2), filters.getDims(3)),
                graph.floats(scales, channels),
                graph.constant(DataType.INT8, new byte[channels], channels),
                result.scaleName(),
                result.zeroName(),
                graph.constant(DataType.INT32, roundedBiases.array(), channels));
        AttributeProto[] attributes = node.getAttributeList().stream()
                .map(attribute -> attribute.getName().equals("group")
                        ? OnnxGraph.integer("group", depthwise ? channels : 1)
                        : attribute)
                .toArray(AttributeProto[]::new);
        return named(result, graph.node("QLinearConv", inputs, attributes));
    }

    private Bytes quantised(String value, float[] range, int channels) {
        Bytes result = unnamed(range, channels);
        return named(result, graph.node("QuantizeLinear", List.of(value, result.scaleName(), result.zeroName())));
    }

    private Bytes unnamed(float[] range, int channels) {
        float low = Math.min(0, range[0]);
        float scale = (range[1] - low) / 255;
        return new Bytes(
                "",
                scale,
                graph.floats(new float[] {scale}),
                graph.constant(DataType.UINT8, new byte[] {(byte) Math.round(-low / scale)}),
                channels);
    }

    private static Bytes named(Bytes like, String name) {
        return new Bytes(name, like.scale(), like.scaleName(), like.zeroName(), like.channels());
    }

    /** The same operation in floating point. ONNX Runtime turns a sum between bytes back into one on bytes. */
    private String copy(NodeProto node) {
        return graph.node(
                node.getOpType(),
                node.getInputList().stream().map(this::asFloat).toList(),
                node.getAttributeList().toArray(AttributeProto[]::new));
    }

    private String asFloat(String name) {
        Bytes value = bytes.get(name);
        if (value != null) {
            return graph.node("DequantizeLinear", List.of(value.name(), value.scaleName(), value.zeroName()));
        }
        return floats.computeIfAbsent(
                name,
                _ -> graph.constant(
                        DataType.FLOAT,
                        constant(name).getRawData().toByteArray(),
                        constant(name).getDimsList().stream()
                                .mapToLong(size -> size)
                                .toArray()));
    }

    private Bytes bytes(String name) {
        return Objects.requireNonNull(bytes.get(name));
    }

    private TensorProto constant(String name) {
        return Objects.requireNonNull(constants.get(name));
    }

    private static FloatBuffer numbers(TensorProto tensor) {
        return tensor.getRawData()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
    }

    private static long[] shape(ValueInfoProto value) {
        return value.getType().getTensorType().getShape().getDimList().stream()
                .mapToLong(size -> size.getDimValue())
                .toArray();
    }
}
