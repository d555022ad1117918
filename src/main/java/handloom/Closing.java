package handloom;

import java.util.function.Function;

/** For a resource that outlives the call that opened it, unless that call fails. */
public final class Closing {
    private Closing() {}

    public static <T extends AutoCloseable, R> R onFailure(T resource, Function<T, R> use) {
        try {
            return use.apply(resource);
        } catch (RuntimeException e) {
            try {
                resource.close();
            } catch (Exception second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }
}
