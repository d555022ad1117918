package handloom.inference;

import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import handloom.BadInputException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** The GPU provider of ONNX Runtime that the user has asked for, if any. One that fails is reported once and let go. */
final class Gpu {
    private static final String VARIABLE = "HANDLOOM_GPU";

    static final Gpu ASKED_FOR = new Gpu(Objects.requireNonNullElse(System.getenv(VARIABLE), ""), System.err::println);

    private final Consumer<String> notices;
    private String provider;

    Gpu(String provider, Consumer<String> notices) {
        this.provider = provider.strip().toLowerCase(Locale.ROOT);
        this.notices = notices;
    }

    /** Makes a session once the provider has been added to its options. */
    interface Opener {
        OrtSession open(OrtSession.SessionOptions options) throws OrtException;
    }

    /** On the GPU where that works, and otherwise on the processor. */
    OrtSession open(Opener opener) throws OrtException {
        String wanted = provider();
        OrtException failure = null;
        if (!wanted.isEmpty()) {
            try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
                switch (wanted) {
                    case "cuda" -> options.addCUDA();
                    case "coreml" -> options.addCoreML();
                    case "directml" -> options.addDirectML(0);
                    default -> throw new BadInputException(VARIABLE + " is cuda, coreml or directml, not " + wanted);
                }
                return opener.open(options);
            } catch (OrtException e) {
                failure = e;
            }
        }
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            OrtSession session = opener.open(options);
            if (failure != null) {
                giveUp(failure);
            }
            return session;
        }
    }

    private synchronized String provider() {
        return provider;
    }

    private synchronized void giveUp(OrtException cause) {
        if (!provider.isEmpty()) {
            notices.accept("The networks run on the processor, since " + provider + " cannot be used: "
                    + String.valueOf(cause.getMessage()).strip().replaceAll("\\s+", " "));
            provider = "";
        }
    }
}
