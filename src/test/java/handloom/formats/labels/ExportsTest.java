package handloom.formats.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import handloom.Home;
import handloom.cli.Cli;
import handloom.formats.Keypoints2d;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.Truth;
import handloom.formats.text.Documents;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.formats.text.Row;
import handloom.formats.text.Tables;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.recording.Images;
import handloom.recording.NumberedClips;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.Session;
import handloom.session.Span;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportsTest {
    @TempDir
    static Path scene;

    private static Path session;

    @TempDir
    Path folder;

    @BeforeAll
    static void label() throws IOException {
        session = LabelledScene.create(
                scene, new Edit.Approved(Side.RIGHT, new Span(12, 16)), new Edit.Discarded(Span.of(19)));
    }

    private Path export(String format, String name, Object... options) {
        Cli.run(Stream.concat(
                                Stream.of("export", session, "--format", format, "--out", folder.resolve(name)),
                                Stream.of(options))
                        .toArray())
                .succeeded();
        return folder.resolve(name);
    }

    private static List<Row> rows(Path table) {
        List<Row> rows = new ArrayList<>();
        Tables.read(table, List.of("frame"), rows::add);
        return rows;
    }

    @Test
    void tablesHoldTheHandsOfTheChosenFrames() throws IOException {
        Keypoints3d table = Keypoints3d.read(export("keypoints3d", "3d.csv", "--frames", "4-19", "--stride", 5));
        assertThat(table.frames()).containsExactly(4, 14);
        Vec3 tip = LabelledScene.hand(14, Side.RIGHT).keypoints()[Keypoint.INDEX_TIP.ordinal()];
        assertThat(table.at(14, Side.RIGHT).get(Keypoint.INDEX_TIP).distance(tip))
                .isLessThan(0.01);

        Rig rig = NumberedClips.rig("0", LabelledScene.SECOND_CAMERA);
        Path flat = export("keypoints2d", "2d.csv", "--frames", 14);
        assertThat(Keypoints2d.read(flat, rig))
                .hasSize(44)
                .filteredOn(point -> point.keypoint() == Keypoint.INDEX_TIP)
                .allSatisfy(point -> assertThat(point.pixel()
                                .distance(rig.cameras().get(point.camera()).project(tip)))
                        .isLessThan(0.01));
        assertThat(Files.readString(flat)).contains("14,\"'=a&b,'c'\",right,wrist,");

        assertThat(rows(export("angles", "angles.csv")).get(0).number("index_pip_flexion_deg"))
                .isCloseTo(Math.toDegrees(Skeleton.relaxed(6)), within(0.01));
    }

    @Test
    void framesThatSeveralCoresPrepareStayInOrder() {
        Path sample = Home.resolve("sample-sessions/headset");
        Path out = folder.resolve("3d.csv");
        Cli.run("export", sample, "--format", "keypoints3d", "--out", out).succeeded();
        assertThat(out).hasSameTextualContentAs(sample.resolve("truth.csv"));
    }

    @Test
    void approvalDropsAHandFromTablesButAWholeFrameFromTrainingSets() {
        assertThat(rows(export("boxes", "boxes.csv", "--approved", "--cameras", "0")))
                .extracting(row -> row.count("frame") + row.text("hand"))
                .containsExactly("12right", "13right", "14right", "15right", "16right");
        assertThat(Documents.json(export("coco", "coco.json", "--approved", "--cameras", "0"))
                        .get("images")
                        .items())
                .extracting(image -> image.get("frame").integer())
                .containsExactly(12, 13, 14);
    }

    @Test
    void aBrieflyLostHandIsNotTaughtAsBackground(@TempDir Path other) throws IOException {
        Path file = LabelledScene.create(other, new Edit.DrawnBox(8, 0, Side.LEFT, new Box(5, 5, 40, 40)));
        Path out = other.resolve("coco.json");
        Cli.run("export", file, "--format", "coco", "--cameras", "0", "--out", out)
                .succeeded();
        assertThat(Documents.json(out).get("images").items())
                .extracting(image -> image.get("frame").integer())
                .contains(7, 10)
                .doesNotContain(8);
    }

    @Test
    void theCircleTouchesTheKeypointsAndTheSquareHoldsIt() {
        Row row = rows(export("boxes", "circles.csv", "--shape", "circle")).get(0);
        Vec2 centre = new Vec2(row.number("cx"), row.number("cy"));
        Camera camera = NumberedClips.rig("0").cameras().get(0);
        double farthest = Arrays.stream(LabelledScene.hand(0, Side.RIGHT).keypoints())
                .mapToDouble(point -> camera.project(point).distance(centre))
                .max()
                .orElseThrow();
        assertThat(row.number("radius")).isCloseTo(farthest, within(0.02));
        assertThat(row.number("y1") - row.number("y0")).isCloseTo(2 * farthest, within(0.04));
    }

    @Test
    void cocoMarksKeypointsThatAHandSeenEdgeOnHides() {
        Node coco = Documents.json(export("coco", "coco.json", "--cameras", "0"));
        assertThat(coco.get("images").items())
                .extracting(image -> image.get("frame").integer())
                .hasSize(17)
                .doesNotContain(8, 9, 19);
        List<Long> hidden = coco.get("annotations").items().stream()
                .map(annotation -> annotation.get("keypoints").numbers(63))
                .map(values -> IntStream.range(0, 21)
                        .filter(k -> values[3 * k + 2] == 1)
                        .count())
                .toList();
        assertThat(hidden.get(0)).isZero();
        assertThat(hidden.getLast()).isGreaterThan(5);
    }

    @Test
    void yoloPutsEachImageBesideItsLabelsOnOneSideOfTheSplit() throws IOException {
        Path out = export("yolo-pose", "yolo");
        List<Path> validation = Names.list(out.resolve("images/val"));
        assertThat(Names.list(out.resolve("labels/train")).size() + validation.size())
                .isEqualTo(34);
        assertThat(validation).hasSizeBetween(6, 8).allSatisfy(image -> {
            assertThat(NumberedClips.number(Images.read(image)) % 100)
                    .isEqualTo((int) Names.lastNumber(Names.stem(image)));
            assertThat(Files.readAllLines(out.resolve("labels/val/" + Names.stem(image) + ".txt"))
                            .get(0)
                            .split(" ", -1))
                    .hasSize(5 + 63);
        });
    }

    @Test
    void theSplitIsSeededAndKeepsStretchesTogether() {
        int[] frames = IntStream.range(0, 9000).toArray();
        Set<Integer> blocks = Splits.validation(frames, ExportOptions.Split.BLOCKS, 1, 30);
        assertThat(blocks)
                .hasSize(1800)
                .isEqualTo(Splits.validation(frames, ExportOptions.Split.BLOCKS, 1, 30))
                .isNotEqualTo(Splits.validation(frames, ExportOptions.Split.BLOCKS, 2, 30));
        assertThat(blocks.stream().filter(frame -> !blocks.contains(frame + 1))).hasSizeLessThanOrEqualTo(6);
        Set<Integer> shuffled = Splits.validation(frames, ExportOptions.Split.SHUFFLE, 1, 30);
        assertThat(shuffled).hasSize(1800);
        assertThat(shuffled.stream().filter(frame -> !shuffled.contains(frame + 1)))
                .hasSizeGreaterThan(1000);
    }

    @Test
    void theVideoShowsEachViewInItsPlace() {
        try (Recording video = Recordings.open(RecordingSource.of(export("video", "overlay.mp4", "--frames", "7-8")))) {
            assertThat(video.frameCount()).isEqualTo(2);
            assertThat(video.image(0, 0).width()).isEqualTo(2 * NumberedClips.WIDTH);
            assertThat(video.image(0, 0).channels())
                    .as("coloured by the overlay")
                    .isEqualTo(3);
            assertThat(video.image(1, 0).value(NumberedClips.WIDTH + 20, 3, 0))
                    .as("bit 2 of picture 108")
                    .isGreaterThan(200);
        }
    }

    @Test
    void mhpOpensAgainWithItsHandsAndLenses() throws IOException {
        Path out = export("mhp", "mhp", "--undistort", "--fixed-margin", "--split");
        Path left = out.resolve("annotated_frames/data_2");
        Vec3 tip = LabelledScene.hand(15, Side.LEFT).keypoints()[Keypoint.PINKY_TIP.ordinal()];
        assertThat(Truth.read(left)
                        .keypoints()
                        .at(0, Side.LEFT)
                        .get(Keypoint.PINKY_TIP)
                        .distance(tip))
                .isLessThan(0.01);
        try (Recording again = Recordings.open(RecordingSource.of(left))) {
            assertThat(NumberedClips.numbers(again, 1)).containsExactly(115, 116, 117, 118);
            assertThat(again.rig().cameras().get(1).intrinsics().fx()).isEqualTo(60);
        }
        Cli.run("info", out).refused("2 sequences");

        // A camera whose images are gone leaves the other its own lens.
        for (Path image : Names.list(left)) {
            if (image.toString().endsWith("webcam_1.jpg")) {
                Files.delete(image);
            }
        }
        try (Recording again = Recordings.open(RecordingSource.of(left))) {
            assertThat(again.rig().cameras())
                    .singleElement()
                    .extracting(camera -> camera.intrinsics().fx())
                    .isEqualTo(60.0);
        }
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void anExportIsTheSameInEveryLocale(ExportFormat format) throws IOException {
        Map<String, String> usual = contents(export(format.label(), "usual", "--frames", "14-15"));
        Locale before = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(contents(export(format.label(), tag, "--frames", "14-15")))
                        .isNotEmpty()
                        .isEqualTo(usual);
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    private static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void aCancelledExportLeavesNothing(ExportFormat format) {
        try (Session open = Session.read(session, Recordings::open)) {
            assertThatThrownBy(() -> Exports.write(
                            open.recording(),
                            open.snapshot(),
                            format,
                            ExportOptions.DEFAULT,
                            folder.resolve("out"),
                            (done, _) -> {
                                if (done == 3) {
                                    throw new CancellationException();
                                }
                            }))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void nothingIsReplacedUnaskedAndOtherFilesNever() throws IOException {
        Path table = Files.writeString(folder.resolve("boxes.csv"), "mine");
        Cli.run("export", session, "--format", "boxes", "--out", table).refused("boxes.csv", "--overwrite");
        assertThat(table).hasContent("mine");
        assertThat(rows(export("boxes", "boxes.csv", "--overwrite"))).isNotEmpty();

        Path tracks = export("cvat", "cvat");
        assertThat(Names.list(export("cvat", "cvat", "--cameras", "0", "--overwrite")))
                .containsExactly(tracks.resolve("0.xml"));
        Files.writeString(tracks.resolve("notes.txt"), "mine");
        Cli.run("export", session, "--format", "cvat", "--out", tracks, "--overwrite")
                .refused("notes.txt");
        Cli.run("export", session, "--format", "cvat", "--out", folder, "--overwrite")
                .refused("other files");
        Cli.run("export", session, "--format", "boxes", "--out", session, "--overwrite")
                .refused("is a session");
        Cli.run("export", session, "--format", "video", "--out", scene.resolve("recording/overlay.mp4"))
                .refused("cameras");
    }

    @Test
    void badOptionsGetOneLine() {
        Path out = folder.resolve("out");
        Cli.run("export", session, "--format", "pdf", "--out", out).refused("pdf", "keypoints3d");
        Cli.run("export", session, "--format", "boxes", "--out", out, "--frames", "5-99")
                .refused("0 to 19");
        Cli.run("export", session, "--format", "boxes", "--out", out, "--stride", 0)
                .refused("stride");
        Cli.run("export", session, "--format", "boxes", "--out", out, "--cameras", "x")
                .refused("no camera x");
        Cli.run("export", session, "--format", "boxes", "--out", out, "--split").refused("--split");
        Cli.run("export", session, "--format", "coco", "--out", out, "--frames", "8-9")
                .refused("nothing to export");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void infoDescribesASessionARecordingAndACalibration() throws IOException {
        Path calibration = export("kalibr", "camchain.yaml");
        for (Path path : List.of(session, scene.resolve("recording"), calibration)) {
            Node info = Documents.json(Files.writeString(
                    folder.resolve("info.json"), Cli.run("info", path, "--json").succeeded()));
            assertThat(info.get("frames").text("none")).isEqualTo(path.equals(calibration) ? "none" : "20");
            assertThat(info.get("cameras").item(1).numbers("width", "height", "fx", "cy"))
                    .containsExactly(64, 48, 60, 23.5);
            assertThat(info.get("cameras").item(1).get("position").vector().distance(new Vec3(100, 0, 0)))
                    .isLessThan(1e-9);
        }
        Cli.run("info", folder.resolve("nowhere")).refused("nowhere", "no such file");
    }
}
