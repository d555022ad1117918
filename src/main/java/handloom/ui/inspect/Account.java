package handloom.ui.inspect;

import static handloom.evaluation.Table.number;

import handloom.evaluation.Table;
import handloom.geometry.Camera;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.tracking.Inspection;
import handloom.tracking.Inspection.ViewReport;
import handloom.tracking.Term;
import handloom.tracking.TrackedHand;
import handloom.ui.common.Chart;
import handloom.ui.common.LineColours;
import handloom.ui.inspect.InspectorViewModel.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An inspection in words and numbers. */
record Account(Report report) {
    String headline() {
        TrackedHand stored = report.inspection().stored();
        return "Frame %s, %s hand: %s"
                .formatted(report.frame(), report.side().label(), stored == null ? whyMissing() : start(stored));
    }

    private String whyMissing() {
        if (report.snapshot().guidance(report.frame(), report.side()).absent()) {
            return "marked absent";
        }
        return report.snapshot().pending(report.side()).contains(report.frame())
                ? "waits for the tracker"
                : "not tracked";
    }

    private String start(TrackedHand stored) {
        return report.snapshot().imported()
                ? "measured by another system"
                : switch (stored.origin()) {
                    case EXTRAPOLATION -> "extrapolated from its neighbours";
                    case DETECTOR -> "started by the detector";
                    case EDIT -> "started by a drawn box";
                };
    }

    /** The stored hand, and how the recomputed one compares with it. */
    String summary() {
        TrackedHand stored = report.inspection().stored();
        TrackedHand result = report.inspection().result();
        if (stored == null) {
            return result == null
                    ? "Recomputing finds no hand either."
                    : "Recomputing finds a hand: draw a box, or track this frame again.";
        }
        String size = switch (report.snapshot().calibration().stage()) {
            case ASSUMED -> "assumed";
            case ROUGH -> report.snapshot().settings().calibrateHand() ? "rough" : "generic";
            case FITTED -> report.snapshot().settings().calibrateHand() ? "fitted" : "generic";
        };
        String figures = "Confidence %s, residual %s mm, hand scale %s (%s). "
                .formatted(
                        number(stored.confidence(), 2),
                        number(stored.residualMm(), 1),
                        number(stored.hand().shape().scale(), 3),
                        size);
        if (result == null) {
            return figures + "Recomputing loses the hand.";
        }
        return figures + "Recomputed, it lies " + number(report.inspection().driftMm(), 1) + " mm from the stored hand"
                + (result.views() == stored.views() || stored.views() == 0
                        ? "."
                        : ", which used " + cameras(stored.views()) + ".");
    }

    private String cameras(int views) {
        List<Camera> cameras = report.snapshot().rig().cameras();
        return IntStream.range(0, cameras.size())
                .filter(i -> (views >> i & 1) != 0)
                .mapToObj(i -> cameras.get(i).name())
                .collect(Collectors.joining(", "));
    }

    Table times() {
        Map<Inspection.Stage, Double> milliseconds = report.inspection().milliseconds();
        return new Table(
                "Milliseconds",
                List.of("", "decode", "detector", "crops and keypoints", "solver"),
                List.of(Stream.concat(
                                Stream.of("this recomputation"),
                                Stream.of(Inspection.Stage.values())
                                        .map(stage -> number(milliseconds.getOrDefault(stage, Double.NaN), 1)))
                        .toList()));
    }

    /** For each keypoint, how far the fit moved it from the prediction, and how far it lies from what each view saw. */
    Table residuals(Hand fitted) {
        List<String> header = new ArrayList<>(List.of("", "from predicted, mm"));
        List<double[]> columns = new ArrayList<>();
        Hand predicted = report.inspection().predicted();
        Vec3[] to = fitted.keypoints();
        Vec3[] from = predicted == null ? null : predicted.keypoints();
        columns.add(IntStream.range(0, Keypoint.ESTIMATED)
                .mapToDouble(k -> from == null ? Double.NaN : from[k].distance(to[k]))
                .toArray());
        for (ViewReport view : report.inspection().views()) {
            if (view.used() != null) {
                header.add(view.camera().name() + ", px");
                columns.add(Inspection.residualsPx(view.camera(), view.used().observation(), fitted));
            }
        }
        return new Table(
                "Residuals of the fitted keypoints",
                header,
                IntStream.range(0, Keypoint.ESTIMATED)
                        .mapToObj(k -> Stream.concat(
                                        Stream.of(Keypoint.values()[k].label()),
                                        columns.stream().map(column -> number(column[k], 1)))
                                .toList())
                        .toList());
    }

    /** Each term of the energy, by iteration. */
    List<Chart.Line> energies() {
        List<Map<Term.Kind, Double>> steps = report.inspection().energies();
        return steps.stream()
                .limit(1)
                .flatMap(first -> first.keySet().stream())
                .map(kind -> new Chart.Line(
                        name(kind),
                        LineColours.of(kind.ordinal()),
                        steps.stream().map(step -> step.getOrDefault(kind, 0.0)).toList()))
                .toList();
    }

    private static String name(Term.Kind kind) {
        return kind == Term.Kind.IMAGE ? "2D" : kind.name().toLowerCase(Locale.ROOT);
    }
}
