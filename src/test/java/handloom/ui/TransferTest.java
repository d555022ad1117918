package handloom.ui;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.ESCAPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.formats.labels.ExportFormat;
import handloom.geometry.Box;
import handloom.session.Edits;
import handloom.session.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TransferTest extends WindowFixture {
    private static final String BOXES = "boxes  –  " + ExportFormat.BOXES.description();

    @Test
    void aDrawnBoxIsExportedAsDrawnAndNothingIsReplacedUnasked() throws IOException {
        openAndTrack();
        Box drawn = label(session().snapshot(), 0, 0, RIGHT).orElseThrow().box();
        Path out = Files.writeString(folder.resolve("take-boxes.csv"), "mine");
        desk.click("#export");
        desk.choose("#format", BOXES);
        desk.push(ENTER);
        desk.awaitText("#problem", "exists already");
        assertThat(out).hasContent("mine");
        desk.click("Replace");
        awaitExport();

        List<String[]> rows = rows(out);
        assertThat(rows).hasSize(2 * FRAMES);
        assertThat(rows.getFirst()).startsWith("0", "cam0", "right").contains("drawn");
        assertThat(Stream.of(rows.getFirst())
                        .skip(3)
                        .limit(4)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {drawn.x0(), drawn.y0(), drawn.x1(), drawn.y1()}, within(0.01));
    }

    @Test
    void rangeStrideCamerasApprovalAndDiscardedFramesShapeTheExport() throws IOException {
        openAndTrack();
        goTo(20);
        desk.click("#discard");
        awaitEdits(Edits::discarded, Span.of(20));
        select(new Span(0, 45), RIGHT);
        desk.push(A);
        awaitEdits(edits -> edits.approved(RIGHT), new Span(0, 45));
        select(new Span(10, 70), RIGHT);

        desk.push(CONTROL, E);
        desk.choose("#format", BOXES);
        desk.click("#useSelection");
        desk.click("#approvedOnly");
        desk.click("cam0");
        desk.type("#destination", "few.csv");
        desk.type("#stride", "0");
        desk.click("#write");
        desk.awaitText("#problem", "The stride must be a whole number from 1");
        desk.type("#stride", "10");
        desk.click("#write");
        awaitExport();
        assertThat(rows(folder.resolve("few.csv")))
                .extracting(row -> row[0] + " " + row[1])
                .containsExactly("10 cam1", "30 cam1", "40 cam1");
    }

    @Test
    void anExportWaitsForTheTrackerAndCanBeCalledOff() throws IOException {
        gate = new CompletableFuture<>();
        openRecording();
        desk.drawBox(0, RIGHT_BOX);
        Desk.await("the tracker at the gate", () -> gate.getNumberOfDependents() > 0);
        desk.push(CONTROL, E);
        desk.push(ENTER);
        desk.awaitText("#activity", "Tracking");
        desk.push(ESCAPE);

        desk.push(CONTROL, E);
        desk.choose("#format", BOXES);
        desk.click("#write");
        desk.awaitText("#activity", "Tracking");
        gate.complete(true);
        awaitExport();
        assertThat(rows(folder.resolve("take-boxes.csv"))).hasSize(2 * FRAMES);
        assertThat(folder.resolve("take-coco.json")).doesNotExist();
    }

    @Test
    void importedBoxesSeedTrackingAsOneUndoStep() throws IOException {
        openRecording();
        desk.picks.add(Files.writeString(
                folder.resolve("bad.csv"), "frame,camera,hand,x0,y0,x1,y1\n7,cam9,left,150,150,260,340\n"));
        desk.picks.add(Files.writeString(
                folder.resolve("good.csv"), "frame,camera,hand,x0,y0,x1,y1\n7,cam1,left,150,150,260,340\n"));
        desk.push(CONTROL, KeyCode.I);
        desk.click("#pickFile");
        desk.click("#read");
        desk.awaitText("#problem", "cam9");
        desk.click("#pickFile");
        desk.click("#read");
        awaitDrawnBox(7, 1, LEFT, new Box(150, 150, 260, 340));
        assertThat(session().snapshot().trackedFrames(LEFT).spans()).containsExactly(ALL);
        assertThat(session().undoName()).contains("Import boxes");
    }

    private void awaitExport() {
        Desk.await("the export", () -> !desk.has(".dialog-sheet"));
    }

    private static List<String[]> rows(Path table) throws IOException {
        return Files.readAllLines(table).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}
