package handloom.ui;

import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.G;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Box;
import handloom.session.Span;
import handloom.ui.timeline.TimelineViewModel;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class ReviewingTest extends WindowFixture {
    @Test
    void oneKeyGoesThroughTheDoubtsWorstFirstAndAnotherApprovesThem() {
        openAndTrack();
        desk.awaitText("#count", "(2)");
        desk.push(G);
        assertThat(selected()).contains(WORST);
        desk.push(G);
        assertThat(selected()).contains(DOUBTFUL);
        desk.push(SHIFT, G);
        desk.push(A);
        awaitEdits(edits -> edits.approved(RIGHT), WORST);
        desk.awaitText("#count", "(1)");
        desk.awaitText("#approved", "7% approved");

        desk.click("Frames 20 to 23");
        assertThat(selected()).contains(DOUBTFUL);
        desk.push(CONTROL, A);
        desk.click("#approve");
        awaitEdits(edits -> edits.approved(RIGHT), ALL);
        desk.awaitText("#approved", "100% approved");
    }

    @Test
    void approvedFramesRefuseEditsUntilReopened() {
        openAndTrack();
        desk.awaitText("#count", "(2)");
        goTo(30);
        desk.push(A);
        awaitEdits(edits -> edits.approved(RIGHT), new Span(24, 49));

        Box box = new Box(40, 60, 140, 140);
        desk.drawBox(1, box);
        desk.awaitText("#warning", "reopen it first");
        assertThat(session().snapshot().edits().at(30)).hasSize(1);
        desk.push(SHIFT, A);
        awaitEdits(edits -> edits.approved(RIGHT));
        desk.drawBox(1, box);
        awaitDrawnBox(30, 1, RIGHT, box);
    }

    @Test
    void theTimelineScrubsZoomsAndPansAndTheStripLeadsToItsFrames() {
        openAndTrack();
        desk.drag(desk.atFrame(5, -1), desk.atFrame(44, -1));
        awaitFrame(44);
        desk.scroll(desk.atFrame(44, 1), -8);
        TimelineViewModel.Window zoomed =
                Desk.fx(() -> bench.document().timeline().window().get());
        assertThat(zoomed.length()).isEqualTo(12);
        assertThat(zoomed.start()).isBetween(33.0, 44.0);
        desk.drag(desk.atFrame(46, 1), desk.atFrame(42, 1), MouseButton.SECONDARY);
        assertThat(Desk.fx(() -> bench.document().timeline().window().get()).start())
                .isCloseTo(zoomed.start() + 4, within(0.1));

        desk.type("#frameField", "12");
        desk.push(ENTER);
        awaitFrame(12);
        Node strip = desk.node("#strip", Node.class);
        Desk.await(
                "the strip round frame 12",
                () -> strip.getAccessibleText() != null
                        && strip.getAccessibleText().contains("8 to 16"));
        desk.click(desk.middleOf("#strip").add(116, 0));
        awaitFrame(14);
    }

    private Optional<Span> selected() {
        return Desk.fx(() -> bench.document().timeline().selectedSpan());
    }
}
