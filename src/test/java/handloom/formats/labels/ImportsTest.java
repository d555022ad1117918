package handloom.formats.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.RealData;
import handloom.cli.Cli;
import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.Label;
import handloom.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImportsTest {
    @TempDir
    Path folder;

    private Path session;

    @BeforeEach
    void label() throws IOException {
        session = LabelledScene.create(folder);
    }

    private Imported read(ImportFormat format, String name, String text, String camera, Side hand) throws IOException {
        try (Recording recording = Recordings.open(RecordingSource.of(folder.resolve("recording")))) {
            return Imports.read(format, Files.writeString(folder.resolve(name), text), recording, camera, hand);
        }
    }

    @ParameterizedTest
    @EnumSource(ImportFormat.class)
    void exportedBoxesComeBackAsEdits(ImportFormat format) {
        Path out = folder.resolve("out");
        Path fresh = folder.resolve("fresh.handloom");
        Cli.run("export", session, "--format", format.label(), "--out", out).succeeded();
        assertThat(Cli.run(
                                "import",
                                fresh,
                                "--recording",
                                folder.resolve("recording"),
                                "--format",
                                format.label(),
                                "--from",
                                out,
                                "--no-track")
                        .succeeded())
                .contains("46 boxes");
        try (Session before = Session.read(session, Recordings::open);
                Session after = Session.read(fresh, Recordings::open)) {
            IntStream.range(0, 20)
                    .forEach(frame -> assertThat(after.snapshot().labels(frame))
                            .zipSatisfy(before.snapshot().labels(frame), (imported, original) -> {
                                assertThat(List.<Object>of(imported.camera(), imported.side(), imported.source()))
                                        .containsExactly(original.camera(), original.side(), Label.Source.DRAWN);
                                assertThat(imported.box().overlap(original.box()))
                                        .isGreaterThan(0.99);
                            }));
        }
    }

    @Test
    void anotherToolsCocoIsScaledClippedAndSifted() throws IOException {
        String coco = """
            {"images": [{"id": 9, "file_name": "frame_000003.PNG", "width": 128, "height": 96}],
             "categories": [{"id": 1, "name": "Left Hand"}, {"id": 2, "name": "left_foot"}],
             "annotations": [{"image_id": 9, "category_id": 1, "bbox": [21, 21, 200, 20]}, {"image_id": 9, "category_id": 2, "bbox": [0, 0, 5, 5]}]}
            """;
        Imported imported = read(ImportFormat.COCO, "labels.json", coco, "0", null);
        assertThat(imported.boxes()).containsExactly(new Edit.DrawnBox(3, 0, Side.LEFT, new Box(10, 10, 63.5, 20)));
        assertThat(imported.notices()).singleElement().asString().contains("left_foot");
        assertThatThrownBy(() -> read(ImportFormat.COCO, "labels.json", coco, null, null))
                .hasMessageContaining("--camera");
        assertThatThrownBy(() -> read(ImportFormat.COCO, "labels.json", coco.replace("96", "72"), "0", null))
                .hasMessageContaining("128x72");
    }

    @Test
    void cocosListsComeInAnyOrderAndLetterCaseButMustAllBeThere() throws IOException {
        String coco = """
            {"Annotations": [{"image_id": 9, "category_id": 1, "keypoints": [1, 2, 2], "bbox": [10.5, 10.5, 20, 10]}],
             "info": {"images": [1], "source": "x"}, "source": [], "year": 2020,
             "IMAGES": [{"id": 9, "file_name": "3.png"}], "categories": [{"id": 1, "name": "right"}]}
            """;
        assertThat(read(ImportFormat.COCO, "labels.json", coco, "0", null).boxes())
                .containsExactly(new Edit.DrawnBox(3, 0, Side.RIGHT, new Box(10, 10, 30, 20)));
        Map<String, String> faults = Map.of(
                coco.replace("IMAGES", "pictures"),
                "has no list of images",
                coco.replace("\"image_id\": 9", "\"image_id\": 8"),
                "annotations[0].image_id is 8",
                coco.substring(0, coco.lastIndexOf(']')),
                "end-of-input",
                "[" + coco + "]",
                "has no list of categories or images");
        faults.forEach(
                (text, cause) -> assertThatThrownBy(() -> read(ImportFormat.COCO, "labels.json", text, "0", null))
                        .hasMessageContaining("labels.json")
                        .hasMessageContaining(cause));
    }

    @Test
    void cvatGivesKeyFramesAndTakesTheSideFromAnAttribute() throws IOException {
        assertThat(read(ImportFormat.CVAT, "annotations.xml", """
            <annotations><track id="0" label="hand">
              <box frame="2" keyframe="1" outside="0" xtl="10.5" ytl="10.5" xbr="30.5" ybr="20.5"><attribute name="side">right</attribute></box>
              <box frame="3" keyframe="0" outside="0" xtl="1" ytl="1" xbr="9" ybr="9"/>
              <box frame="4" keyframe="1" outside="1" xtl="1" ytl="1" xbr="9" ybr="9"/>
            </track></annotations>
            """, "0", null).boxes())
                .containsExactly(new Edit.DrawnBox(2, 0, Side.RIGHT, new Box(10, 10, 30, 20)));
    }

    @Test
    void motWithoutClassNamesNeedsTheHandAndSkipsWhatIsAmbiguous() throws IOException {
        String mot = "\ufeffframe;id;x;y;w;h\r\n1;1;11,5;11,5;20;10\r\n\r\n2;1;1;1;9;9\r\n2;2;30;1;9;9\r\n";
        Imported imported = read(ImportFormat.MOT, "gt.txt", mot, "0", Side.LEFT);
        assertThat(imported.boxes()).containsExactly(new Edit.DrawnBox(0, 0, Side.LEFT, new Box(10, 10, 30, 20)));
        assertThat(imported.notices()).singleElement().asString().contains("several boxes");
        assertThatThrownBy(() -> read(ImportFormat.MOT, "gt.txt", mot, "0", null))
                .hasMessageContaining("--hand");
    }

    @Test
    void aFileThatDoesNotFitMakesNoSession() throws IOException {
        Path table = Files.writeString(
                folder.resolve("boxes.csv"), "frame,camera,hand,x0,y0,x1,y1\n1,0,left,1,1,9,9\n20,0,left,1,1,9,9\n");
        Path fresh = folder.resolve("fresh.handloom");
        Cli.run("import", fresh, "--recording", folder.resolve("recording"), "--format", "boxes", "--from", table)
                .refused("boxes.csv", "frame 20");
        assertThat(fresh).doesNotExist();
    }

    @Test
    void oneImportedBoxIsLiftedToEveryViewAndFrame() throws IOException {
        Path table = Files.writeString(
                folder.resolve("boxes.csv"), "frame,camera,hand,x0,y0,x1,y1\n0,webcam_1,right,205,175,450,350\n");
        Path lifted = folder.resolve("lifted.handloom");
        assertThat(Cli.run(
                                "import",
                                lifted,
                                "--recording",
                                RealData.resolve("recordings/mhp-original"),
                                "--format",
                                "boxes",
                                "--from",
                                table)
                        .succeeded())
                .contains("right hand 20");
    }
}
