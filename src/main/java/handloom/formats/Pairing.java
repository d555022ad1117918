package handloom.formats;

import handloom.BadInputException;
import handloom.formats.layouts.Layout;
import handloom.formats.rigs.Calibration;
import handloom.formats.text.Names;
import handloom.recording.RecordingSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * Which calibration entry belongs to which camera.
 *
 * @param entries all the names in the calibration; none for an assumed lens
 * @param entryOfCamera in the cameras' order
 * @param guessed whether names did not settle it, so that the order was used and the user should look
 */
public record Pairing(List<String> entries, Map<String, String> entryOfCamera, boolean guessed) {
    /** From the strictest: the same name, the same but for punctuation, a part of the name, the same number. */
    private static final List<BiPredicate<String, String>> MATCHES = List.of(
            String::equals,
            (camera, entry) -> Names.words(camera)
                    .replace(" ", "")
                    .equals(Names.words(entry).replace(" ", "")),
            (camera, entry) ->
                    Names.lastNumber(entry) < 0 && Names.words(camera).contains(Names.words(entry)),
            (camera, entry) -> Names.lastNumber(entry) >= 0 && Names.cameraNumber(camera) == Names.cameraNumber(entry));

    /** Cameras and calibration have to be equal in number, unless the user chose among them or names one file. */
    static Pairing of(Layout layout, RecordingSource source) {
        Calibration calibration = layout.calibration();
        if (calibration == null) {
            return new Pairing(List.of(), Map.of(), false);
        }
        List<String> all = layout.names();
        List<String> entries = calibration.names();
        List<String> chosen = source.cameras().isEmpty()
                ? all
                : all.stream().filter(source.cameras()::contains).toList();
        if (!source.pairing().isEmpty()) {
            Map<String, String> pairs = only(chosen, source.pairing());
            if (pairs.containsValue(null)
                    || !entries.containsAll(pairs.values())
                    || Set.copyOf(pairs.values()).size() < pairs.size()) {
                throw new BadInputException(
                        calibration.file(),
                        "each camera needs an entry of its own among " + entries + ", but the pairing is " + pairs);
            }
            return new Pairing(entries, pairs, false);
        }
        if (all.size() == entries.size()) {
            Optional<Map<String, String>> named = byName(all, entries);
            Map<String, String> pairs = named.orElseGet(() ->
                    all.stream().collect(Collectors.toMap(name -> name, name -> entries.get(all.indexOf(name)))));
            return new Pairing(entries, only(chosen, pairs), named.isEmpty() && all.size() > 1);
        }
        Optional<Map<String, String>> named = byName(chosen, entries);
        if (named.isPresent() && (layout.lone() || !source.cameras().isEmpty())) {
            return new Pairing(entries, named.get(), false);
        }
        List<String> shared = all.stream().filter(entries::contains).toList();
        throw new BadInputException(
                calibration.file(),
                "has " + count(entries) + ", but the recording has " + count(all)
                        + (shared.isEmpty()
                                ? ""
                                : "; to use the ones in both, pass --cameras " + String.join(",", shared)));
    }

    /** Entries by camera, if names alone settle every camera. */
    public static Optional<Map<String, String>> byName(List<String> cameras, List<String> entries) {
        for (BiPredicate<String, String> match : MATCHES) {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (String camera : cameras) {
                List<String> candidates = entries.stream()
                        .filter(entry -> match.test(camera, entry))
                        .toList();
                if (candidates.size() == 1 && !pairs.containsValue(candidates.getFirst())) {
                    pairs.put(camera, candidates.getFirst());
                }
            }
            if (pairs.size() == cameras.size()) {
                return Optional.of(pairs);
            }
        }
        return Optional.empty();
    }

    private static Map<String, String> only(List<String> cameras, Map<String, String> pairs) {
        Map<String, String> kept = new LinkedHashMap<>();
        cameras.forEach(camera -> kept.put(camera, pairs.get(camera)));
        return kept;
    }

    private static String count(List<String> names) {
        return names.size() + (names.size() == 1 ? " camera (" : " cameras (") + String.join(", ", names) + ")";
    }
}
