package handloom.inference;

import handloom.BadInputException;
import handloom.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A pack's {@code manifest.json}: for the detector and the estimator, the kind of network and its file. */
final class Manifest {
    static final String FILE_NAME = "manifest.json";

    private static final int VERSION = 1;
    private static final long MAX_BYTES = 1 << 20;

    private final Path file;
    private final JsonNode root;

    Manifest(Path folder) {
        file = folder.resolve(FILE_NAME);
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new BadInputException(file, "larger than the 1 MB that a manifest may have");
            }
            root = JsonMapper.shared().readTree(Files.readAllBytes(file));
        } catch (JacksonException e) {
            throw new BadInputException(file, "not valid JSON: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new BadInputException(file, "cannot be read", e);
        }
        if (root.path("version").asInt(0) != VERSION) {
            throw new BadInputException(
                    file,
                    "has version '" + root.path("version").asString("") + "', but this Handloom reads version "
                            + VERSION);
        }
    }

    boolean has(String role) {
        return root.has(role);
    }

    boolean borrows(String role) {
        return root.path(role).has("pack");
    }

    /** The manifest that names the role's network: this one, or that of the built-in pack from which it borrows. */
    Manifest supplier(String role) {
        if (!borrows(role)) {
            return this;
        }
        String name = root.path(role).path("pack").asString("").toLowerCase(Locale.ROOT);
        if (!ModelPack.builtIn().contains(name)) {
            throw new BadInputException(
                    file, "the " + role + "'s pack '" + name + "' is not one of " + ModelPack.builtIn());
        }
        return new Manifest(Home.resolve("models").resolve(name));
    }

    String kind(String role) {
        return root.path(role).path("kind").asString("").toLowerCase(Locale.ROOT);
    }

    BadInputException unknownKind(String role) {
        return new BadInputException(file, "unknown kind of " + role + " '" + kind(role) + "'");
    }

    /** The role's ONNX file, which must lie in the pack's own folder. */
    Path network(String role) {
        return network(role, "file");
    }

    /** A lighter network with the same inputs and outputs; the role's only one where the manifest names no other. */
    Path quickNetwork(String role) {
        return network(role, root.path(role).has("quickFile") ? "quickFile" : "file");
    }

    private Path network(String role, String key) {
        String name = root.path(role).path(key).asString("");
        Path network = name.matches("[^/\\\\:\\p{Cntrl}]+") ? file.resolveSibling(name) : null;
        if (network == null || !Files.isRegularFile(network)) {
            throw new BadInputException(file, "the " + role + "'s file '" + name + "' is not in the pack's folder");
        }
        return network;
    }
}
