package handloom.evaluation;

import handloom.evaluation.Evaluation.FrameError;
import handloom.formats.Keypoints3d;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import handloom.image.View;
import handloom.recording.Images;
import handloom.render.HandColours;
import handloom.session.FrameSet;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page with an evaluation's tables, plots and worst frames, which needs no other file and no network. */
public final class HtmlReport {
    private static final int CROP_PX = 224;
    private static final int MOST_PLOTTED = 1000;
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <style>
            body { font: 15px/1.4 system-ui, sans-serif; color: #1f2328; background: #fff; max-width: 1160px; margin: 2em auto; padding: 0 1em }
            h2 { font-size: 1.15em; margin-top: 1.8em } h3 { font-size: 1em; margin: 1em 0 .3em }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums }
            td, th { padding: .2em .8em; text-align: right; border-bottom: 1px solid #d8dee4 }
            td:first-child, th:first-child { text-align: left }
            svg { font-size: 13px } .plot { width: 560px; max-width: 100% } .crop { width: 280px; margin: 0 4px 4px 0 }
            path { fill: none; stroke-width: 1.6; stroke-linejoin: round; stroke-linecap: round }
            .grid { stroke: #d8dee4; stroke-width: 1 } .middle { text-anchor: middle } .end { text-anchor: end }
            path.series0 { stroke: #0072b2 } path.series1 { stroke: #d55e00 } path.series2 { stroke: #009e73 }
            text.series0 { fill: #0072b2 } text.series1 { fill: #d55e00 } text.series2 { fill: #009e73 }
            .truth { stroke: #2fd06a } .tracked { stroke: currentColor } .crop text { fill: #fff; stroke: #000; stroke-width: 2; paint-order: stroke }
            </style>
            """;

    private final Session session;
    private final Snapshot snapshot;
    private final Keypoints3d truth;
    private final Findings findings;

    /** The findings are of that snapshot of the session. */
    public HtmlReport(Session session, Snapshot snapshot, Keypoints3d truth, Findings findings) {
        this.session = session;
        this.snapshot = snapshot;
        this.truth = truth;
        this.findings = findings;
    }

    /** Decodes the worst frames, so it blocks. */
    public String page() {
        String title = Html.escape(session.file().getFileName() + ", run " + snapshot.runName());
        StringBuilder page = new StringBuilder(HEAD + "<title>" + title + "</title>\n<h1>" + title + "</h1>\n");
        List<Table> tables = findings.tables();
        page.append(tables.getFirst().html())
                .append("<h2>Accuracy</h2>\n")
                .append(pckPlot())
                .append(errorPlot());
        tables.stream().skip(1).map(Table::html).forEach(page::append);
        page.append(
                "<h2>Worst frames</h2>\n<p>The truth is green. A tracked left hand is blue, and a right one orange.</p>\n");
        for (FrameError error : findings.evaluation().worst(Findings.WORST_FRAMES)) {
            page.append("<h3>Frame " + error.frame() + ", " + error.side().label() + " hand: "
                    + Table.number(error.errorMm(), 1) + " mm</h3>\n");
            page.append(crops(error));
        }
        return page.append("</html>\n").toString();
    }

    private String pckPlot() {
        LinePlot plot = new LinePlot("threshold, mm", Tally.PCK_LIMIT_MM, "% of keypoints within it", 100);
        BiConsumer<String, Scores> curve = (name, scores) -> {
            if (scores.tracked() > 0) {
                plot.add(
                        name,
                        List.of(IntStream.rangeClosed(0, Tally.PCK_LIMIT_MM)
                                .mapToObj(mm -> new Vec2(mm, 100 * scores.pck().get(mm)))
                                .toList()));
            }
        };
        curve.accept("stereo", findings.evaluation().stereo());
        curve.accept("monocular", findings.evaluation().monocular());
        curve.accept("linear map", findings.evaluation().mapped());
        return plot.svg();
    }

    /** In a long recording each point is the worst of several frames. */
    private String errorPlot() {
        List<FrameError> errors = findings.evaluation().errors();
        double largest = errors.stream().mapToDouble(FrameError::errorMm).reduce(1, Math::max);
        LinePlot plot = new LinePlot("frame", snapshot.frameCount(), "mean keypoint error, mm", largest);
        int stride = 1 + snapshot.frameCount() / MOST_PLOTTED;
        for (Side side : findings.evaluation().byHand().keySet()) {
            Map<Integer, Double> worst = errors.stream()
                    .filter(error -> error.side() == side)
                    .collect(Collectors.toMap(error -> error.frame() / stride, FrameError::errorMm, Math::max));
            plot.add(
                    side.label() + " hand",
                    FrameSet.where(new Span(0, MOST_PLOTTED), worst::containsKey).spans().stream()
                            .map(span -> FrameSet.of(span)
                                    .frames()
                                    .mapToObj(bin -> new Vec2((double) bin * stride, worst.getOrDefault(bin, 0.0)))
                                    .toList())
                            .toList());
        }
        return plot.svg();
    }

    private String crops(FrameError error) {
        Map<Keypoint, Vec3> actual = truth.at(error.frame(), error.side());
        Vec3[] tracked = Objects.requireNonNull(snapshot.hand(error.frame(), error.side()))
                .hand()
                .keypoints();
        List<Vec3> both =
                Stream.concat(actual.values().stream(), Stream.of(tracked)).toList();
        Vec3 centre = Vec3.mean(both.toArray(Vec3[]::new));
        return session.recording().views(error.frame()).stream()
                .map(view ->
                        new View(view.index(), snapshot.rig().at(error.frame()).get(view.index()), view.raster()))
                .filter(view -> view.camera().sees(centre))
                .map(view -> {
                    Vec3 eye = view.camera().position();
                    double angle = both.stream()
                            .mapToDouble(point -> point.minus(eye).angle(centre.minus(eye)))
                            .max()
                            .orElseThrow();
                    Vec3 up = view.camera()
                            .cameraFromWorld()
                            .rotation()
                            .inverse()
                            .apply(Vec3.Y)
                            .times(-1);
                    CropCamera crop = CropCamera.aimed(eye, centre.minus(eye), up, 1.2 * Math.tan(Math.min(1, angle)));
                    return "<svg class=\"crop\" color=\"" + HandColours.web(error.side()) + "\" viewBox=\"0 0 "
                            + CROP_PX + " " + CROP_PX + "\">"
                            + image(new CropSampler(CROP_PX).sample(view, crop, true, false))
                            + skeleton("truth", crop, actual::get)
                            + skeleton("tracked", crop, keypoint -> tracked[keypoint.ordinal()])
                            + "<text x=\"5\" y=\"16\">"
                            + Html.escape(view.camera().name()) + "</text></svg>";
                })
                .collect(Collectors.joining("", "<div>", "</div>\n"));
    }

    private static String skeleton(String style, CropCamera crop, Function<Keypoint, @Nullable Vec3> points) {
        StringBuilder bones = new StringBuilder();
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            List<Vec2> ends = IntStream.of(k, Keypoint.parent(k))
                    .boxed()
                    .flatMap(end -> Stream.ofNullable(points.apply(Keypoint.values()[end])))
                    .map(point -> crop.project(point).times(CROP_PX))
                    .toList();
            bones.append(ends.isEmpty() ? "" : Html.path(ends) + "h0");
        }
        return "<path class=\"" + style + "\" d=\"" + bones + "\"/>";
    }

    private static String image(Image image) {
        try {
            Path file = Files.createTempFile("handloom", ".jpg");
            try {
                Images.write(image, file);
                return "<image width=\"" + CROP_PX + "\" height=\"" + CROP_PX + "\" href=\"data:image/jpeg;base64,"
                        + Base64.getEncoder().encodeToString(Files.readAllBytes(file)) + "\"/>";
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
