package handloom.evaluation;

import static handloom.evaluation.Table.number;
import static handloom.evaluation.Table.percent;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * An evaluation as tables for people and as JSON for programs.
 *
 * @param singleImages null unless that was measured
 */
public record Findings(Evaluation evaluation, @Nullable SingleImageScores singleImages) {
    static final int WORST_FRAMES = 10;

    private static final List<String> SCORE_HEADER =
            List.of("", "hands", "tracked", "error mm", "accel. mm", "truth's accel.", "AUC 20-50", "AUC 0-50");

    public List<Table> tables() {
        List<List<String>> groups = new ArrayList<>();
        groups.add(row("all", evaluation.overall()));
        groups.add(row("stereo", evaluation.stereo()));
        groups.add(row("monocular", evaluation.monocular()));
        evaluation.byHand().forEach((side, scores) -> groups.add(row(side.label() + " hand", scores)));
        groups.add(row("all, after the linear map", evaluation.mapped()));
        List<Table> tables = new ArrayList<>();
        tables.add(new Table(
                "Keypoints against the truth (" + evaluation.extraHands() + " tracked hands are not in it)",
                SCORE_HEADER,
                groups));
        tables.add(new Table(
                "Boxes",
                List.of("camera", "labelled", "true", "precision", "recall"),
                evaluation.boxes().stream()
                        .map(boxes -> List.of(
                                boxes.camera(),
                                "" + boxes.predicted(),
                                "" + boxes.actual(),
                                number(boxes.precision(), 3),
                                number(boxes.recall(), 3)))
                        .toList()));
        if (singleImages != null) {
            tables.add(new Table(
                    "Single images, in pixels of a 224x224 crop",
                    List.of("", "hands", "found", "distance", "absolute error", "images a second"),
                    List.of(List.of(
                            "detect and regress",
                            "" + singleImages.hands(),
                            percent(singleImages.found()),
                            number(singleImages.errorPx(), 1),
                            number(singleImages.absoluteErrorPx(), 1),
                            number(singleImages.imagesPerSecond(), 1)))));
        }
        tables.add(new Table(
                "By keypoint",
                SCORE_HEADER,
                evaluation.byKeypoint().entrySet().stream()
                        .map(entry -> row(entry.getKey().label(), entry.getValue()))
                        .toList()));
        return tables;
    }

    private static List<String> row(String name, Scores scores) {
        return List.of(
                name,
                "" + scores.hands(),
                percent(scores.tracked()),
                number(scores.mkpeMm(), 2),
                number(scores.mkaMm(), 2),
                number(scores.truthMkaMm(), 2),
                number(scores.auc(), 3),
                number(scores.aucFromZero(), 3));
    }

    public String text() {
        Table worst = new Table(
                "Worst frames",
                List.of("frame", "hand", "error mm"),
                evaluation.worst(WORST_FRAMES).stream()
                        .map(error -> List.of("" + error.frame(), error.side().label(), number(error.errorMm(), 1)))
                        .toList());
        return Stream.concat(tables().stream(), Stream.of(worst))
                .map(Table::text)
                .collect(Collectors.joining("\n"));
    }

    /** A figure with nothing to measure is null. */
    public String json() {
        ObjectNode root = fill(JsonNodeFactory.instance.objectNode(), evaluation.overall());
        root.put("extra_hands", evaluation.extraHands());
        ArrayNode pck = root.putArray("pck");
        evaluation.overall().pck().forEach(share -> pck.add(finite(share)));
        fill(root.putObject("stereo"), evaluation.stereo());
        fill(root.putObject("monocular"), evaluation.monocular());
        fill(root.putObject("linear_map"), evaluation.mapped());
        ObjectNode hands = root.putObject("by_hand");
        evaluation.byHand().forEach((side, scores) -> fill(hands.putObject(side.label()), scores));
        ObjectNode keypoints = root.putObject("by_keypoint");
        evaluation.byKeypoint().forEach((keypoint, scores) -> fill(keypoints.putObject(keypoint.label()), scores));
        ObjectNode cameras = root.putObject("boxes");
        evaluation
                .boxes()
                .forEach(boxes -> cameras.putObject(boxes.camera())
                        .put("labelled", boxes.predicted())
                        .put("true", boxes.actual())
                        .put("precision", finite(boxes.precision()))
                        .put("recall", finite(boxes.recall())));
        if (singleImages != null) {
            root.putObject("single_images")
                    .put("hands", singleImages.hands())
                    .put("found", finite(singleImages.found()))
                    .put("distance_px", finite(singleImages.errorPx()))
                    .put("absolute_error_px", finite(singleImages.absoluteErrorPx()))
                    .put("images_per_second", finite(singleImages.imagesPerSecond()));
        }
        ArrayNode worst = root.putArray("worst");
        evaluation
                .worst(WORST_FRAMES)
                .forEach(error -> worst.addObject()
                        .put("frame", error.frame())
                        .put("hand", error.side().label())
                        .put("error_mm", error.errorMm()));
        return root.toPrettyString();
    }

    private static ObjectNode fill(ObjectNode node, Scores scores) {
        return node.put("tracked", finite(scores.tracked()))
                .put("mkpe_mm", finite(scores.mkpeMm()))
                .put("mka_mm", finite(scores.mkaMm()))
                .put("truth_mka_mm", finite(scores.truthMkaMm()))
                .put("auc", finite(scores.auc()))
                .put("auc_0_50", finite(scores.aucFromZero()))
                .put("hands", scores.hands());
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
