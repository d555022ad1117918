package handloom.formats.labels;

import handloom.formats.text.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A glTF 2.0 document and its one buffer. */
final class GltfFile {
    static final int VERTICES = 34962;
    static final int INDICES = 34963;
    static final int OTHER = 0;

    private static final int UNSIGNED_BYTE = 5121;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;
    private static final Map<Integer, String> TYPES = Map.of(1, "SCALAR", 3, "VEC3", 4, "VEC4", 16, "MAT4");

    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    GltfFile() {
        root.putObject("asset").put("version", "2.0").put("generator", "Handloom");
        root.put("scene", 0);
    }

    /** One of the document's lists, such as its nodes. */
    ArrayNode list(String name) {
        return root.withArrayProperty(name);
    }

    /** Adds an accessor with its bounds, and returns its index. */
    int floats(float[] values, int width, int target) {
        byte[] bytes = new byte[Float.BYTES * values.length];
        littleEndian(bytes).asFloatBuffer().put(values);
        ObjectNode accessor = accessor(bytes, FLOAT, values.length, width, target);
        for (int axis = 0; axis < width && width <= 3; axis++) {
            DoubleSummaryStatistics range = IntStream.iterate(axis, i -> i < values.length, i -> i + width)
                    .mapToDouble(i -> values[i])
                    .summaryStatistics();
            accessor.withArrayProperty("min").add(range.getMin());
            accessor.withArrayProperty("max").add(range.getMax());
        }
        return list("accessors").size() - 1;
    }

    int indices(int[] values) {
        byte[] bytes = new byte[Integer.BYTES * values.length];
        littleEndian(bytes).asIntBuffer().put(values);
        accessor(bytes, UNSIGNED_INT, values.length, 1, INDICES);
        return list("accessors").size() - 1;
    }

    /** Four to a vertex. */
    int joints(byte[] values) {
        accessor(values, UNSIGNED_BYTE, values.length, 4, VERTICES);
        return list("accessors").size() - 1;
    }

    private ObjectNode accessor(byte[] bytes, int componentType, int components, int width, int target) {
        ObjectNode view = list("bufferViews")
                .addObject()
                .put("buffer", 0)
                .put("byteOffset", buffer.size())
                .put("byteLength", bytes.length);
        if (target != OTHER) {
            view.put("target", target);
        }
        buffer.writeBytes(bytes);
        return list("accessors")
                .addObject()
                .put("bufferView", list("bufferViews").size() - 1)
                .put("componentType", componentType)
                .put("count", components / width)
                .put("type", TYPES.get(width));
    }

    /** As text with the buffer embedded if the name ends in {@code .gltf}, else in the binary container. */
    void write(Path file) throws IOException {
        ObjectNode entry = list("buffers").addObject().put("byteLength", buffer.size());
        if (Names.ending(file).equals("gltf")) {
            entry.put(
                    "uri",
                    "data:application/octet-stream;base64,"
                            + Base64.getEncoder().encodeToString(buffer.toByteArray()));
            Files.writeString(file, root.toString());
            return;
        }
        String text = root.toString();
        byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.US_ASCII);
        byte[] start = new byte[28 + json.length];
        ByteBuffer head = littleEndian(start);
        head.put(ascii("glTF")).putInt(2).putInt(head.capacity() + buffer.size());
        head.putInt(json.length)
                .put(ascii("JSON"))
                .put(json)
                .putInt(buffer.size())
                .put(ascii("BIN\0"));
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(start);
            buffer.writeTo(out);
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
