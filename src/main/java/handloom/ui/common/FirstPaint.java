package handloom.ui.common;

import handloom.hand.HandMesh;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The window's first painting is slow, and on few cores any other work holds it up. Such work waits here. */
public final class FirstPaint {
    private static final long MILLISECONDS = 400;

    private static final class Grown {
        static final HandMesh MESH = grow();

        private static HandMesh grow() {
            allowedFor().join();
            return HandMesh.generic();
        }
    }

    private FirstPaint() {}

    /** Completes once what has just been laid out has had time to be painted. */
    public static CompletableFuture<Boolean> allowedFor() {
        return new CompletableFuture<Boolean>().completeOnTimeout(true, MILLISECONDS, TimeUnit.MILLISECONDS);
    }

    /** {@link HandMesh#generic}, which takes a while to grow. The first call blocks. */
    public static HandMesh mesh() {
        return Grown.MESH;
    }
}
