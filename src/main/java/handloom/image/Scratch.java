package handloom.image;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Memory for one picture after another, with any content. A fresh array for each large picture is slow to touch, and
 * swells the heap by gigabytes.
 */
public final class Scratch implements IntFunction<byte[]> {
    private byte[] bytes = new byte[0];

    public static List<Scratch> several(int count) {
        return Stream.generate(Scratch::new).limit(count).toList();
    }

    @Override
    public byte[] apply(int length) {
        if (bytes.length != length) {
            bytes = new byte[length];
        }
        return bytes;
    }
}
