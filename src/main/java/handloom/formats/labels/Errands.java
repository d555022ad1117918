package handloom.formats.labels;

import handloom.Daemons;
import handloom.image.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Encodes and writes behind an export's walk over the frames, which waits when it gets more than a few jobs ahead. */
final class Errands implements AutoCloseable {
    interface Errand {
        void run() throws IOException;
    }

    private final int mostUnfinished;
    private final List<Scratch> memories;
    private final ExecutorService pool;
    private final Deque<CompletableFuture<Void>> unfinished = new ArrayDeque<>();
    private int turn;

    /** With one thread, the errands are done in order. */
    Errands(int threads) {
        mostUnfinished = threads;
        memories = Scratch.several(mostUnfinished + 1);
        pool = Executors.newFixedThreadPool(threads, Daemons.named("export"));
    }

    /** Memory with any content, for the next errand that is added. No unfinished one has it. */
    byte[] memory(int length) {
        return memories.get(turn).apply(length);
    }

    /** Throws what an earlier errand threw. */
    void add(Errand errand) throws IOException {
        awaitAllBut(mostUnfinished - 1);
        turn = (turn + 1) % memories.size();
        unfinished.add(CompletableFuture.runAsync(
                () -> {
                    try {
                        errand.run();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                pool));
    }

    private void awaitAllBut(int count) throws IOException {
        try {
            while (unfinished.size() > count) {
                unfinished.remove().join();
            }
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException unchecked) {
                throw unchecked.getCause();
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits for all, even after one has failed, so that none writes while its folder is removed. */
    @Override
    public void close() throws IOException {
        pool.shutdown();
        unfinished.forEach(errand -> errand.exceptionally(_ -> null).join());
        awaitAllBut(0);
    }
}
