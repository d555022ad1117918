package handloom.formats.text;

import handloom.BadInputException;
import handloom.geometry.Vec3;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * A place in a parsed document. Asking for what is not there throws one line that names the file and the place.
 *
 * @param place the keys that lead here, for messages
 */
public record Node(Path file, String place, JsonNode value) {
    public boolean has(String key) {
        return !get(key).isMissing();
    }

    public boolean isMissing() {
        return value.isMissingNode() || value.isNull();
    }

    /** The member of that name in any letter case; it may be missing. */
    public Node get(String key) {
        JsonNode member = value.path(key);
        for (Iterator<String> names = value.propertyNames().iterator(); member.isMissingNode() && names.hasNext(); ) {
            String name = names.next();
            member = key.equalsIgnoreCase(name) ? value.path(name) : member;
        }
        return new Node(file, place.isEmpty() ? key : place + "." + key, member);
    }

    /** The first of these members that is there; else the first, missing. */
    public Node any(String... keys) {
        return Arrays.stream(keys).filter(this::has).findFirst().map(this::get).orElseGet(() -> get(keys[0]));
    }

    public List<String> keys() {
        return List.copyOf(value.propertyNames());
    }

    public List<Node> items() {
        if (!value.isArray()) {
            throw expected("a list");
        }
        return IntStream.range(0, value.size()).mapToObj(this::item).toList();
    }

    /** The XML children of that name: none, one or many. */
    public List<Node> all(String key) {
        Node found = get(key);
        return found.isMissing() ? List.of() : found.value.isArray() ? found.items() : List.of(found);
    }

    public Node item(int index) {
        return new Node(file, place + "[" + index + "]", value.path(index));
    }

    public String text() {
        if (isMissing() || !value.isValueNode()) {
            throw expected("text");
        }
        return value.asString("").strip();
    }

    public String text(String otherwise) {
        return isMissing() || text().isEmpty() ? otherwise : text();
    }

    /** True for {@code true} and 1; false also when missing. */
    public boolean flag() {
        return Set.of("true", "1").contains(text("").toLowerCase(Locale.ROOT));
    }

    public double number() {
        return number(value);
    }

    public int integer() {
        double number = number();
        if (number != (int) number) {
            throw expected("a whole number");
        }
        return (int) number;
    }

    /** All numbers in a list or matrix, row by row. */
    public double[] numbers() {
        DoubleStream.Builder numbers = DoubleStream.builder();
        collect(value, numbers);
        return numbers.build().toArray();
    }

    public double[] numbers(int count) {
        double[] numbers = numbers();
        if (numbers.length != count) {
            throw problem("has " + numbers.length + " numbers, not " + count);
        }
        return numbers;
    }

    /** The values of several members. */
    public double[] numbers(String... keys) {
        return Arrays.stream(keys).mapToDouble(key -> get(key).number()).toArray();
    }

    public Vec3 vector() {
        double[] xyz = numbers(3);
        return new Vec3(xyz[0], xyz[1], xyz[2]);
    }

    private void collect(JsonNode node, DoubleStream.Builder numbers) {
        if (node.isArray()) {
            node.forEach(item -> collect(item, numbers));
        } else if (node.isString()) {
            // XML separates numbers by spaces.
            Arrays.stream(node.asString("").strip().split("\\s+"))
                    .forEach(word -> numbers.add(number(StringNode.valueOf(word))));
        } else {
            numbers.add(number(node));
        }
    }

    private double number(JsonNode node) {
        double number = node.isNumber()
                ? node.doubleValue(Double.NaN)
                : Numbers.parse(node.asString("").strip());
        if (!Double.isFinite(number)) {
            throw node.isString()
                    ? problem("holds \"" + node.asString("") + "\", which is not a number")
                    : expected("numeric");
        }
        return number;
    }

    private BadInputException expected(String kind) {
        return problem(isMissing() ? "is missing" : "should be " + kind);
    }

    public BadInputException problem(String cause) {
        return new BadInputException(file, (place + " " + cause).strip());
    }
}
