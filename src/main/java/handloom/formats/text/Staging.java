package handloom.formats.text;

import handloom.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import tools.jackson.core.JacksonException;

/** Makes a file or folder appear whole or not at all: it is written under a hidden name beside its place, then renamed. */
public final class Staging {
    /** Lists what was written into a folder, so that replacing it can never take anything else with it. */
    private static final String CONTENTS = ".handloom-export";

    private Staging() {}

    /** Writes to the path that it is given. */
    public interface Writer {
        void write(Path path) throws IOException;
    }

    public static void file(Path out, boolean overwrite, Writer writer) {
        write(out, false, overwrite, writer);
    }

    public static void folder(Path out, boolean overwrite, Writer writer) {
        write(out, true, overwrite, staged -> {
            writer.write(Files.createDirectory(staged));
            Files.write(staged.resolve(CONTENTS), contents(staged));
        });
    }

    private static void write(Path out, boolean folder, boolean overwrite, Writer writer) {
        try {
            Path target =
                    Files.exists(out) ? out.toRealPath() : out.toAbsolutePath().normalize();
            checkReplaceable(target, folder, overwrite);
            Path parent = Objects.requireNonNull(target.getParent());
            Path stage = Files.createTempDirectory(
                    Files.isDirectory(parent) ? parent : Files.createDirectories(parent), ".handloom-partial-");
            Thread cleanUp = new Thread(() -> FileUtils.deleteQuietly(stage.toFile()));
            Runtime.getRuntime().addShutdownHook(cleanUp);
            try {
                Path staged = stage.resolve(
                        "new." + Names.ending(out) + (Names.ending(out).isEmpty() ? "part" : ""));
                writer.write(staged);
                checkReplaceable(target, folder, overwrite);
                replace(staged, target, stage.resolve("old"));
            } finally {
                FileUtils.deleteQuietly(stage.toFile());
                forget(cleanUp);
            }
        } catch (IOException | JacksonException e) {
            throw TextFiles.failure(out, e);
        }
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The user has pressed Ctrl+C, and the hook is doing its work.
        }
    }

    private static void replace(Path staged, Path target, Path aside) throws IOException {
        boolean displaced = Files.isDirectory(target);
        if (displaced) {
            Files.move(target, aside, StandardCopyOption.ATOMIC_MOVE);
        }
        try {
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (displaced) {
                Files.move(aside, target, StandardCopyOption.ATOMIC_MOVE);
            }
            throw e;
        }
    }

    private static void checkReplaceable(Path target, boolean folder, boolean overwrite) throws IOException {
        if (!Files.exists(target)) {
            return;
        }
        if (folder ? !Files.isDirectory(target) : !Files.isRegularFile(target)) {
            throw new BadInputException(
                    target, "is not a " + (folder ? "folder" : "file") + ", which is what this format needs");
        }
        if (folder ? FileUtils.isEmptyDirectory(target.toFile()) : Files.size(target) == 0) {
            return;
        }
        if (folder) {
            Path list = target.resolve(CONTENTS);
            if (!Files.isRegularFile(list)) {
                throw new BadInputException(target, "holds other files; choose a new or empty folder");
            }
            Set<String> written = new HashSet<>(Files.readAllLines(list));
            written.add(CONTENTS);
            contents(target).stream()
                    .filter(name -> !written.contains(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new BadInputException(
                                target, "holds other files, such as " + name + "; choose a new or empty folder");
                    });
        }
        if (!overwrite) {
            throw new BadInputException(target, "already exists; choose another name, or replace it with --overwrite");
        }
    }

    private static List<String> contents(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(path -> !Files.isDirectory(path))
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }
}
