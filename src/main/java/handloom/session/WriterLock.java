package handloom.session;

import handloom.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a second writer out of a session. The system frees it when the process dies. It is on a file of its own because
 * SQLite lifts every lock that this process has on the database whenever a transaction ends.
 */
final class WriterLock implements AutoCloseable {
    /** Closing a second channel would lift the first one's lock, so this process never opens two. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private WriterLock(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    static WriterLock acquire(Path file) {
        BadInputException busy = new BadInputException(file, "is being edited by another window or command");
        try {
            Path full = file.toAbsolutePath();
            Path real = Files.exists(full)
                    ? full.toRealPath()
                    : Files.createDirectories(
                                    Objects.requireNonNull(full.getParent()).normalize())
                            .toRealPath()
                            .resolve(full.getFileName());
            Path path = real.resolveSibling("." + real.getFileName() + ".lock");
            if (!HELD.add(path)) {
                throw busy;
            }
            FileChannel channel = null;
            boolean locked = false;
            try {
                channel = FileChannel.open(
                        path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
                locked = channel.tryLock() != null;
                if (!locked) {
                    throw busy;
                }
                return new WriterLock(path, channel);
            } finally {
                if (!locked) {
                    HELD.remove(path);
                    if (channel != null) {
                        channel.close();
                    }
                }
            }
        } catch (IOException e) {
            throw new BadInputException(file, "cannot be written: its folder is read-only, full or not a folder", e);
        }
    }

    @Override
    public void close() {
        // Left behind, the file is harmless.
        path.toFile().delete();
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(path);
        }
    }
}
