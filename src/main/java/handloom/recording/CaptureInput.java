package handloom.recording;

import handloom.BadInputException;
import java.io.File;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a {@link Capture} opens. Only the user's own words make one: no file that Handloom reads can name a stream.
 *
 * @param address a device as its {@link CaptureBackend} names it, a URL or a path
 */
public record CaptureInput(Kind kind, String address) {
    static final Set<String> SCHEMES = Set.of("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "srt", "tcp", "udp");

    /** Where the pictures come from. */
    public enum Kind {
        DEVICE,
        STREAM,
        FILE
    }

    /** Tells a URL, a video file and a camera apart. A camera need not be there yet; a file must. */
    public static CaptureInput parse(String typed) {
        String text = typed.strip();
        if (text.matches("(?s)\\w\\w+://.*")) {
            String scheme = text.substring(0, text.indexOf(':')).toLowerCase(Locale.ROOT);
            if (!SCHEMES.contains(scheme)) {
                throw new BadInputException(
                        withoutSecrets(text) + ": a stream's address begins with one of " + new TreeSet<>(SCHEMES));
            }
            return new CaptureInput(Kind.STREAM, scheme + text.substring(scheme.length()));
        }
        if (new File(text).isFile()) {
            return new CaptureInput(Kind.FILE, text);
        }
        return CaptureBackend.ofThisSystem()
                .address(text)
                .map(device -> new CaptureInput(Kind.DEVICE, device))
                .orElseThrow(() -> new BadInputException(text
                        + (new File(text).isDirectory()
                                ? ": is a folder; name each video in it"
                                : ": no such file or camera")));
    }

    /** Without a URL's password and query, so that it is safe in messages and screenshots. */
    @Override
    public String toString() {
        return kind == Kind.STREAM ? withoutSecrets(address) : address;
    }

    private static String withoutSecrets(String url) {
        return url.replaceFirst("(?s)://.*@", "://").replaceFirst("(?s)[?&;#].*", "");
    }
}
