package handloom.evaluation;

import static handloom.evaluation.Table.number;
import static handloom.evaluation.Table.percent;

import handloom.tracking.TrackerSettings;
import handloom.tracking.TrackerSettings.DetectorPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Our versions of Tables 1 to 3 of MEgATrack, each row beside the nearest row of the paper's. */
public final class PaperTables {
    private static final TrackerSettings DEFAULT = TrackerSettings.DEFAULT;
    private static final String PAPER = "paper, on other data";

    /** Error, acceleration and the truth's acceleration in the paper's Table 3. */
    private static final Map<String, String> PAPER_MOTION = Map.of(
            "finger motion",
            "9.4, 2.1, 1.4",
            "hand-hand",
            "11.4, 2.2, 1.4",
            "slow motion",
            "11.8, 3.8, 2.3",
            "fast motion",
            "14.7, 5.9, 3.5");

    /** Packs of these names stand for the paper's ablated networks, and get a row in Table 1 alone. */
    private static final Map<String, String> ABLATIONS = Map.of(
            "keynet-s", "KeyNet-S + scanned: 11.4, 5.47; 15.1, 6.49",
            "keynet-n", "KeyNet-N + scanned: 17.6, 2.13; 29.7, 2.50");

    private final Trials trials;
    private final List<String> packs;
    private final List<String> ablations;
    private final List<List<String>> networks = new ArrayList<>();
    private final List<List<String>> detectors = new ArrayList<>();
    private final List<List<String>> motions = new ArrayList<>();

    public PaperTables(Trials trials, List<String> packs) {
        this.trials = trials;
        this.packs = packs.stream()
                .filter(pack -> !ABLATIONS.containsKey(name(pack)))
                .toList();
        ablations =
                packs.stream().filter(pack -> ABLATIONS.containsKey(name(pack))).toList();
    }

    private static String name(String pack) {
        return String.valueOf(Path.of(pack).getFileName());
    }

    /** Rows of Table 1. As in the paper, monocular is the same frames again with all cameras dropped but the first box's. */
    public void addNetworks(Sequence sequence) {
        int monocularCamera = sequence.boxes().getFirst().camera();
        Set<Integer> dropped = IntStream.range(0, sequence.recording().rig().size())
                .filter(camera -> camera != monocularCamera)
                .boxed()
                .collect(Collectors.toSet());
        for (String pack : packs) {
            addNetwork(
                    sequence,
                    pack,
                    "calibrated hand",
                    true,
                    true,
                    dropped,
                    "KeyNet + calibrated: 11.4, 2.94; 15.6, 3.65");
            addNetwork(sequence, pack, "calibrated hand, no history", true, false, dropped, "-");
            addNetwork(
                    sequence, pack, "generic hand", false, true, dropped, "KeyNet + generic: 19.7, 2.85; 38.8, 3.36");
        }
        for (String pack : ablations) {
            addNetwork(
                    sequence,
                    pack,
                    "calibrated hand",
                    true,
                    true,
                    dropped,
                    Objects.requireNonNull(ABLATIONS.get(name(pack))));
        }
    }

    private void addNetwork(
            Sequence sequence,
            String pack,
            String variant,
            boolean calibrate,
            boolean history,
            Set<Integer> dropped,
            String paper) {
        Function<Set<Integer>, TrackerSettings> ignoring = cameras -> new TrackerSettings(
                pack, DEFAULT.preset(), DEFAULT.detector(), calibrate, history, DEFAULT.weights(), cameras);
        String name = name(pack) + ", " + variant;
        List<String> row = new ArrayList<>(List.of(name, sequence.description()));
        for (Evaluation result : trials.run(name, sequence, ignoring.apply(Set.of()), ignoring.apply(dropped))) {
            row.addAll(cells(result.overall()));
        }
        row.add(paper);
        networks.add(row);
    }

    /** Rows of Table 2, for a sequence of four cameras. */
    public void addDetectors(Sequence given) {
        Sequence sequence = given.withoutBoxes();
        String tracked = "0.98/0.99, 1/1, 1/1, 0.99/1";
        for (String pack : packs) {
            TrackerSettings oneView = DEFAULT.withModels(pack);
            TrackerSettings allViews = oneView.with(DetectorPolicy.ALL_VIEWS);
            addDetector(
                    name(pack) + ", 4 views, no tracking",
                    sequence.asStills(),
                    allViews,
                    "0.94/0.93, 1/0.99, 1/0.97, 0.93/0.95");
            addDetector(name(pack) + ", 4 views, tracking", sequence, allViews, tracked);
            addDetector(name(pack) + ", 1 view, tracking", sequence, oneView, tracked);
        }
    }

    private void addDetector(String name, Sequence sequence, TrackerSettings settings, String paper) {
        Evaluation result = trials.run(name, sequence, settings).getFirst();
        List<String> row = new ArrayList<>(
                List.of(name, sequence.description(), percent(result.overall().tracked())));
        result.boxes().forEach(boxes -> row.add(number(boxes.precision(), 2) + "/" + number(boxes.recall(), 2)));
        row.add(paper);
        detectors.add(row);
    }

    /** Rows of Table 3, for a sequence of one of the paper's four kinds of motion. */
    public void addMotion(Sequence sequence, String kind) {
        for (String pack : packs) {
            Scores scores = trials.run(pack, sequence, DEFAULT.withModels(pack))
                    .getFirst()
                    .overall();
            List<String> row = new ArrayList<>(List.of(kind + ", " + name(pack), sequence.description()));
            row.addAll(cells(scores));
            row.addAll(List.of(number(scores.truthMkaMm(), 2), Objects.requireNonNull(PAPER_MOTION.get(kind))));
            motions.add(row);
        }
    }

    private static List<String> cells(Scores scores) {
        return List.of(percent(scores.tracked()), number(scores.mkpeMm(), 1), number(scores.mkaMm(), 2));
    }

    public List<Table> tables() {
        return List.of(
                new Table(
                        "Table 1: networks, hand models and views",
                        List.of(
                                "method",
                                "data",
                                "all views: tracked",
                                "MKPE",
                                "MKA",
                                "one view: tracked",
                                "MKPE",
                                "MKA",
                                PAPER + " (stereo; monocular)"),
                        networks),
                new Table(
                        "Table 2: detection, as precision/recall",
                        List.of("method", "data", "tracked", "cam0", "cam1", "cam2", "cam3", PAPER),
                        detectors),
                new Table(
                        "Table 3: kinds of motion",
                        List.of("motion and pack", "data", "tracked", "MKPE", "MKA", "truth's MKA", PAPER),
                        motions));
    }
}
