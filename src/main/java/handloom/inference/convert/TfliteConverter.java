package handloom.inference.convert;

import static handloom.inference.convert.OnnxGraph.integer;
import static handloom.inference.convert.OnnxGraph.ints;
import static handloom.inference.convert.OnnxGraph.text;

import ai.onnxruntime.platform.Fp16Conversions;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.tensorflow.lite.schema.ActivationFunctionType;
import org.tensorflow.lite.schema.AddOptions;
import org.tensorflow.lite.schema.BuiltinOperator;
import org.tensorflow.lite.schema.ConcatenationOptions;
import org.tensorflow.lite.schema.Conv2DOptions;
import org.tensorflow.lite.schema.DepthwiseConv2DOptions;
import org.tensorflow.lite.schema.FullyConnectedOptions;
import org.tensorflow.lite.schema.Model;
import org.tensorflow.lite.schema.Operator;
import org.tensorflow.lite.schema.OperatorCode;
import org.tensorflow.lite.schema.Padding;
import org.tensorflow.lite.schema.Pool2DOptions;
import org.tensorflow.lite.schema.SubGraph;
import org.tensorflow.lite.schema.Tensor;
import org.tensorflow.lite.schema.TensorType;

/**
 * Converts the TensorFlow Lite operators that MediaPipe's hand networks use to ONNX. Images change from channels last
 * to channels first; tensors of other ranks keep their layout.
 */
final class TfliteConverter {
    private final Model model;
    private final SubGraph source;
    private final OnnxGraph graph = new OnnxGraph();
    private final Map<Integer, String> values = new HashMap<>();
    private final Map<Integer, Integer> dequantizedFrom = new HashMap<>();

    private TfliteConverter(byte[] tflite) {
        model = Model.getRootAsModel(ByteBuffer.wrap(tflite));
        source = model.subgraphs(0);
    }

    static byte[] convert(byte[] tflite) {
        return new TfliteConverter(tflite).convert();
    }

    private byte[] convert() {
        values.put(source.inputs(0), graph.input(channelsFirst(shape(source.inputs(0)))));
        for (int i = 0; i < source.operatorsLength(); i++) {
            Operator operator = source.operators(i);
            OperatorCode code = model.operatorCodes((int) operator.opcodeIndex());
            int builtin = Math.max(code.builtinCode(), code.deprecatedBuiltinCode());
            if (builtin == BuiltinOperator.DEQUANTIZE) {
                dequantizedFrom.put(operator.outputs(0), operator.inputs(0));
            } else {
                values.put(operator.outputs(0), convert(builtin, operator));
            }
        }
        for (int i = 0; i < source.outputsLength(); i++) {
            graph.output(value(source.outputs(i)), shape(source.outputs(i)));
        }
        return graph.toBytes();
    }

    private String convert(int builtin, Operator operator) {
        String input = value(operator.inputs(0));
        long[] outShape = shape(operator.outputs(0));
        return switch (builtin) {
            case BuiltinOperator.CONV_2D -> {
                Conv2DOptions options = (Conv2DOptions) operator.builtinOptions(new Conv2DOptions());
                yield convolution(
                        operator, false, options.strideW(), options.padding(), options.fusedActivationFunction());
            }
            case BuiltinOperator.DEPTHWISE_CONV_2D -> {
                DepthwiseConv2DOptions options =
                        (DepthwiseConv2DOptions) operator.builtinOptions(new DepthwiseConv2DOptions());
                yield convolution(
                        operator, true, options.strideW(), options.padding(), options.fusedActivationFunction());
            }
            case BuiltinOperator.ADD ->
                activate(
                        graph.node("Add", List.of(input, value(operator.inputs(1)))),
                        ((AddOptions) operator.builtinOptions(new AddOptions())).fusedActivationFunction());
            case BuiltinOperator.PRELU ->
                graph.node("PRelu", List.of(input, graph.floats(floats(operator.inputs(1)), outShape[3], 1, 1)));
            case BuiltinOperator.MAX_POOL_2D -> {
                Pool2DOptions options = (Pool2DOptions) operator.builtinOptions(new Pool2DOptions());
                yield graph.node(
                        "MaxPool",
                        List.of(input),
                        ints("kernel_shape", options.filterHeight(), options.filterWidth()),
                        ints("strides", options.strideH(), options.strideW()),
                        ints("pads", pads(operator, options.filterWidth(), options.strideW(), options.padding())));
            }
            case BuiltinOperator.PAD -> {
                java.nio.IntBuffer p = data(operator.inputs(1)).asIntBuffer();
                yield graph.node(
                        "Pad",
                        List.of(
                                input,
                                graph.longs(
                                        p.get(0), p.get(6), p.get(2), p.get(4), p.get(1), p.get(7), p.get(3),
                                        p.get(5))));
            }
            case BuiltinOperator.MEAN ->
                graph.node("Flatten", List.of(graph.node("GlobalAveragePool", List.of(input))));
            case BuiltinOperator.FULLY_CONNECTED ->
                activate(
                        graph.node(
                                "Gemm",
                                List.of(
                                        input,
                                        graph.floats(floats(operator.inputs(1)), shape(operator.inputs(1))),
                                        graph.floats(floats(operator.inputs(2)), outShape[1])),
                                integer("transB", 1)),
                        ((FullyConnectedOptions) operator.builtinOptions(new FullyConnectedOptions()))
                                .fusedActivationFunction());
            case BuiltinOperator.LOGISTIC -> graph.node("Sigmoid", List.of(input));
            case BuiltinOperator.RESIZE_BILINEAR ->
                graph.node(
                        "Resize", List.of(input, "", "", graph.longs(channelsFirst(outShape))), text("mode", "linear"));
            case BuiltinOperator.RESHAPE ->
                graph.node(
                        "Reshape",
                        List.of(
                                graph.node("Transpose", List.of(input), ints("perm", 0, 2, 3, 1)),
                                graph.longs(outShape)));
            case BuiltinOperator.CONCATENATION ->
                graph.node(
                        "Concat",
                        IntStream.range(0, operator.inputsLength())
                                .mapToObj(i -> value(operator.inputs(i)))
                                .toList(),
                        integer(
                                "axis",
                                ((ConcatenationOptions) operator.builtinOptions(new ConcatenationOptions())).axis()));
            default -> throw new IllegalArgumentException("unsupported operator " + BuiltinOperator.name(builtin));
        };
    }

    private String convolution(Operator operator, boolean depthwise, int stride, byte padding, byte activation) {
        // Filters are [out, height, width, in], or [1, height, width, channels] when depthwise.
        long[] shape = shape(operator.inputs(1));
        float[] filters = floats(operator.inputs(1));
        int area = (int) (shape[1] * shape[2]);
        int depth = (int) shape[3];
        float[] reordered = new float[filters.length];
        for (int i = 0; i < filters.length; i++) {
            int within = i % (area * depth);
            reordered[i - within + within % depth * area + within / depth] = filters[i];
        }
        long[] target = depthwise ? new long[] {depth, 1, shape[1], shape[2]} : channelsFirst(shape);
        List<String> inputs = List.of(
                value(operator.inputs(0)),
                graph.floats(reordered, target),
                graph.floats(floats(operator.inputs(2)), target[0]));
        return activate(
                graph.node(
                        "Conv",
                        inputs,
                        ints("strides", stride, stride),
                        ints("pads", pads(operator, shape[1], stride, padding)),
                        integer("group", depthwise ? depth : 1)),
                activation);
    }

    /** For square images. SAME padding puts the odd pixel last. */
    private long[] pads(Operator operator, long kernel, int stride, byte padding) {
        long total = padding == Padding.VALID
                ? 0
                : Math.max(0, (shape(operator.outputs(0))[1] - 1) * stride + kernel - shape(operator.inputs(0))[1]);
        return new long[] {total / 2, total / 2, total - total / 2, total - total / 2};
    }

    private String activate(String input, byte activation) {
        return switch (activation) {
            case ActivationFunctionType.NONE -> input;
            case ActivationFunctionType.RELU6 ->
                graph.node("Clip", List.of(input, graph.floats(new float[] {0}), graph.floats(new float[] {6})));
            default ->
                throw new IllegalArgumentException("unsupported activation " + ActivationFunctionType.name(activation));
        };
    }

    private String value(int tensor) {
        return Objects.requireNonNull(values.get(tensor));
    }

    private long[] shape(int index) {
        Tensor tensor = source.tensors(index);
        return IntStream.range(0, tensor.shapeLength()).mapToLong(tensor::shape).toArray();
    }

    private static long[] channelsFirst(long[] shape) {
        return new long[] {shape[0], shape[3], shape[1], shape[2]};
    }

    private ByteBuffer data(int tensor) {
        return model.buffers((int) source.tensors(tensor).buffer()).dataAsByteBuffer();
    }

    private float[] floats(int tensor) {
        int stored = dequantizedFrom.getOrDefault(tensor, tensor);
        FloatBuffer buffer = source.tensors(stored).type() == TensorType.FLOAT16
                ? Fp16Conversions.convertFp16BufferToFloatBuffer(data(stored).asShortBuffer())
                : data(stored).asFloatBuffer();
        float[] numbers = new float[buffer.remaining()];
        buffer.get(numbers);
        return numbers;
    }
}
