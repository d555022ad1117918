package handloom.formats.text;

import handloom.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.JacksonIOException;

/** Opens text as people save it: UTF-8, or what its byte order mark says. */
public final class TextFiles {
    private TextFiles() {}

    public static BufferedReader open(Path file, int maxMegabytes) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file, Files.exists(file) ? "is not a file" : "no such file");
        }
        if (Files.size(file) > (long) maxMegabytes << 20) {
            throw new BadInputException(file, "is larger than the limit of " + maxMegabytes + " MB");
        }
        BOMInputStream bytes = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(
                new InputStreamReader(bytes, Charset.forName(bytes.hasBOM() ? bytes.getBOMCharsetName() : "UTF-8")));
    }

    public static String read(Path file, int maxMegabytes) {
        try (BufferedReader reader = open(file, maxMegabytes)) {
            return IOUtils.toString(reader);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** One line for a fault in reading, parsing or writing. */
    public static BadInputException failure(Path file, Exception fault) {
        return new BadInputException(file, cause(fault), fault);
    }

    private static String cause(Exception fault) {
        return switch (fault) {
            case JacksonIOException wrapped when wrapped.getCause() != null -> cause(wrapped.getCause());
            case JacksonException syntax -> {
                int line =
                        syntax.getLocation() == null ? 0 : syntax.getLocation().getLineNr();
                yield (line > 0 ? "line " + line + ": " : "")
                        + syntax.getOriginalMessage()
                                .lines()
                                .filter(part -> !part.startsWith(" "))
                                .collect(Collectors.joining(": "));
            }
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file or folder";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> String.valueOf(fault.getMessage());
        };
    }
}
