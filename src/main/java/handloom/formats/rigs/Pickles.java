package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.formats.text.TextFiles;
import handloom.geometry.Vec3;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python 2 pickles of a 3×1 NumPy array. A pickle is a program, so the numbers are picked out of its text and nothing is run. */
public final class Pickles {
    private static final int BYTES = 3 * Double.BYTES;
    private static final Pattern DATA = Pattern.compile("(?s)S'f8'.*S'([<>])'.*\nS(['\"])([^\n]{24,96})\\2\r?\n");
    private static final Pattern CHARACTER = Pattern.compile("\\\\x(\\p{XDigit}{2})|\\\\(.)|(.)");
    private static final int MAX_CHARACTERS = 2000;

    private Pickles() {}

    public static Vec3 read(Path file) {
        String text = TextFiles.read(file, 1);
        Matcher data = DATA.matcher(text.substring(0, Math.min(text.length(), MAX_CHARACTERS)));
        if (data.find()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            CHARACTER
                    .matcher(data.group(3))
                    .results()
                    .forEach(found -> bytes.write(
                            found.group(1) != null
                                    ? Integer.parseInt(found.group(1), 16)
                                    : found.group(2) != null
                                            ? unescaped(found.group(2).charAt(0))
                                            : found.group(3).charAt(0)));
            if (bytes.size() == BYTES) {
                ByteBuffer numbers = ByteBuffer.wrap(bytes.toByteArray())
                        .order(data.group(1).equals("<") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
                Vec3 vector = new Vec3(numbers.getDouble(), numbers.getDouble(), numbers.getDouble());
                if (Double.isFinite(vector.norm())) {
                    return vector;
                }
            }
        }
        throw new BadInputException(file, "is not a text pickle of three 64-bit numbers");
    }

    private static char unescaped(char letter) {
        return switch (letter) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> letter;
        };
    }

    public static void write(Vec3 vector, Path file) throws IOException {
        byte[] bytes = ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(vector.x())
                .putDouble(vector.y())
                .putDouble(vector.z())
                .array();
        Files.writeString(
                file,
                "cnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\ntS'b'\ntR(I1\n(I3\nI1\ntcnumpy\ndtype\n"
                        + "(S'f8'\nI0\nI1\ntR(I3\nS'<'\nNNNI-1\nI-1\nI0\ntbI00\nS'"
                        + HexFormat.of().withPrefix("\\x").formatHex(bytes) + "'\ntb.");
    }
}
