package handloom.formats.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrandsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void memoryServesAgainOnlyOnceItsErrandIsDone(int threads) throws IOException {
        int[] seen = new int[60];
        Set<byte[]> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
        try (Errands errands = new Errands(threads)) {
            for (int i = 0; i < seen.length; i++) {
                int number = i;
                byte[] memory = errands.memory(1);
                memory[0] = (byte) number;
                arrays.add(memory);
                errands.add(() -> {
                    LockSupport.parkNanos(number % 7 == 0 ? 5_000_000 : 0);
                    seen[number] = memory[0];
                });
            }
        }
        assertThat(seen).containsExactly(IntStream.range(0, seen.length).toArray());
        assertThat(arrays).hasSizeLessThanOrEqualTo(threads + 2);
    }
}
