package handloom.inference;

import handloom.BadInputException;
import handloom.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A detector and a keypoint estimator, from a folder with a manifest and ONNX files. */
public final class ModelPack implements AutoCloseable {
    private static final String SECOND = "secondEstimator";

    private final Map<Map.Entry<Path, Network.Contract>, Network> networks = new ConcurrentHashMap<>();
    private final HandDetector detector;
    private final KeypointEstimator estimator;

    private ModelPack(Manifest manifest) {
        Manifest ofDetector = manifest.supplier("detector");
        // Tracking from a drawn box need not wait for the detector to load.
        Path detectorFile = ofDetector.quickNetwork("detector");
        detector = switch (ofDetector.kind("detector")) {
            case "mediapipe-palms" -> new PalmDetector(() -> network(detectorFile, PalmDetector.CONTRACT));
            case "detnet" -> new DetNetDetector(() -> network(detectorFile, DetNetDetector.CONTRACT));
            default -> throw ofDetector.unknownKind("detector");
        };
        KeypointEstimator first = estimator(manifest.supplier("estimator"), "estimator");
        estimator = manifest.has(SECOND)
                ? new PairedEstimator(
                        first, estimator(manifest.supplier(SECOND), manifest.borrows(SECOND) ? "estimator" : SECOND))
                : first;
    }

    private KeypointEstimator estimator(Manifest manifest, String role) {
        return switch (manifest.kind(role)) {
            case "keynet" -> new KeyNetEstimator(network(manifest.quickNetwork(role), KeyNetEstimator.CONTRACT));
            case "mediapipe-landmarks" ->
                new LandmarkEstimator(
                        network(manifest.network(role), LandmarkEstimator.CONTRACT),
                        network(manifest.quickNetwork(role), LandmarkEstimator.CONTRACT));
            default -> throw manifest.unknownKind(role);
        };
    }

    /** Loads one of the packs that come with Handloom, by name, or any pack by its folder. */
    public static ModelPack load(String nameOrFolder) {
        List<String> names = builtIn();
        Path folder =
                names.contains(nameOrFolder) ? Home.resolve("models").resolve(nameOrFolder) : Path.of(nameOrFolder);
        // A session names its pack, and merely looking for a Windows network path contacts its server.
        if (!names.contains(nameOrFolder) && String.valueOf(folder.getRoot()).startsWith("\\\\")) {
            throw new BadInputException(folder, "is on another computer; copy the pack, or map its share to a drive");
        }
        if (!Files.isRegularFile(folder.resolve(Manifest.FILE_NAME))) {
            throw new BadInputException(
                    folder, "not a model pack: give a folder with a " + Manifest.FILE_NAME + ", or one of " + names);
        }
        return new ModelPack(new Manifest(folder));
    }

    /** What finds the same pack from any working folder, for a session to keep. */
    public static String lastingName(String nameOrFolder) {
        return builtIn().contains(nameOrFolder)
                ? nameOrFolder
                : Path.of(nameOrFolder).toAbsolutePath().normalize().toString();
    }

    /** The names of the packs that come with Handloom. */
    public static List<String> builtIn() {
        try (Stream<Path> folders = Files.list(Home.resolve("models"))) {
            return folders.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Network network(Path file, Network.Contract contract) {
        return networks.computeIfAbsent(Map.entry(file, contract), _ -> new Network(file, contract));
    }

    public HandDetector detector() {
        return detector;
    }

    public KeypointEstimator estimator() {
        return estimator;
    }

    @Override
    public void close() {
        networks.values().forEach(Network::close);
        networks.clear();
    }
}
