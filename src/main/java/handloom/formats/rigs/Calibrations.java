package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.formats.text.Documents;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.formats.text.Staging;
import handloom.geometry.Rig;
import handloom.session.SessionFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads any supported calibration file, telling the format by its content. */
public final class Calibrations {
    /** Follows a session's name in that of a calibration which is its alone. */
    public static final String OF_SESSION = "-cameras";

    private static final Set<String> ENDINGS = Set.of("toml", "yaml", "yml", "json", "xml");

    /** Larger files beside a recording are labels, and not worth parsing on the chance. */
    private static final long MAX_FOUND_BYTES = 3 << 20;

    private Calibrations() {}

    public static boolean hasCalibrationEnding(Path file) {
        return ENDINGS.contains(Names.ending(file));
    }

    public static Calibration read(Path file) {
        return recognise(file)
                .orElseThrow(
                        () -> new BadInputException(
                                file,
                                "is not a calibration in the format of Kalibr, anipose, Caliscope, OpenCV, Basalt or UmeTrack"));
    }

    /** Whole or not at all, replacing what is there: Kalibr's chain if the name ends in YAML's way, else anipose's TOML. */
    public static void write(Rig rig, Path file) {
        String text = text(rig, file);
        Staging.file(file, true, staged -> Files.writeString(staged, text));
    }

    /** Refuses lenses that the format which {@link #write} would choose cannot hold. */
    public static void requireRoom(Rig rig, Path file) {
        text(rig, file);
    }

    private static String text(Rig rig, Path file) {
        return Names.ending(file).matches("ya?ml") ? Kalibr.text(rig) : Anipose.text(rig);
    }

    /** The one calibration among some files. Other files are passed over, as are broken ones if a sound one is there. */
    public static Optional<Calibration> among(List<Path> files) {
        List<Calibration> found = new ArrayList<>();
        List<BadInputException> faults = new ArrayList<>();
        for (Path file : files) {
            try {
                if (hasCalibrationEnding(file)
                        && Files.isRegularFile(file)
                        && file.toFile().length() <= MAX_FOUND_BYTES) {
                    recognise(file).ifPresent(found::add);
                }
            } catch (BadInputException e) {
                faults.add(e);
            }
        }
        if (found.stream().anyMatch(one -> !ofSession(one.file()))) {
            found.removeIf(one -> ofSession(one.file()));
        }
        if (found.size() > 1) {
            throw new BadInputException(
                    found.get(0).file(),
                    "and " + found.get(1).file().getFileName()
                            + " are both calibrations; choose one with --calibration");
        }
        if (found.isEmpty() && !faults.isEmpty()) {
            throw faults.get(0);
        }
        return found.stream().findFirst();
    }

    /** Registering a sensor leaves the cameras of its session beside that, which may be beside the recording's own. */
    private static boolean ofSession(Path file) {
        String stem = Names.stem(file);
        return stem.endsWith(OF_SESSION)
                && Files.exists(file.resolveSibling(
                        stem.substring(0, stem.length() - OF_SESSION.length()) + SessionFiles.EXTENSION));
    }

    /** Empty for a sound document that is something else. */
    public static Optional<Calibration> recognise(Path file) {
        Node root = switch (Names.ending(file)) {
            case "toml" -> Documents.toml(file);
            case "json" -> Documents.json(file);
            case "xml" -> Documents.xml(file);
            default -> Documents.yaml(file);
        };
        if (Kalibr.recognises(root)) {
            return Optional.of(Kalibr.read(root));
        }
        if (Basalt.recognises(root)) {
            return Optional.of(Basalt.read(root));
        }
        if (UmeTrackRig.recognises(root)) {
            return Optional.of(UmeTrackRig.read(root));
        }
        if (OpenCvStorage.recognises(root)) {
            return Optional.of(OpenCvStorage.read(root));
        }
        return Anipose.recognises(root) ? Optional.of(Anipose.read(root)) : Optional.empty();
    }
}
