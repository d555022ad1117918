package handloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.ShortTrack;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.LineColours;
import handloom.ui.common.Palette;
import java.io.IOException;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The inspector on the sample's pixels, with the real networks. */
class InspectingTest extends WindowFixture {
    @Test
    void theInspectorFollowsThePlayheadAndTheRaysComeFromIt() throws IOException {
        try (PackTrackers trackers = new PackTrackers();
                Session made = ShortTrack.of(
                        Home.resolve("sample-sessions/headset"), 6, TrackerSettings.DEFAULT, folder, trackers)) {
            recording = made.file();
        }
        openRecording();
        assertThat(Desk.fx(() -> desk.has(".analysis"))).isFalse();

        desk.push(KeyCode.F2);
        desk.awaitText("#headline", "Frame 0, right hand: started by a drawn box");
        desk.awaitText(".view-card #next", "/");
        Hyperlink next = desk.node(".view-card #next", Hyperlink.class);
        String first = Desk.fx(next::getText);
        desk.click(".view-card #next");
        Desk.await("another crop", () -> !next.getText().equals(first));

        desk.push(KeyCode.F);
        desk.awaitText("#headline", "Frame 1, right hand: extrapolated");
        desk.awaitText("#summary", "mm from the stored hand");
        desk.awaitText(".view-card #verdict", "Used");
        assertThat(Desk.fx(() -> Stream.of("index_tip", "solver").allMatch(desk::has)))
                .isTrue();
        Ink.await(desk, ".view-card .crop", Palette.of(RIGHT), true);
        desk.click("#predicted");
        Ink.await(desk, ".view-card .crop", LineColours.ALTERNATIVE, true);

        desk.push(KeyCode.DIGIT1);
        desk.awaitText("#headline", "Frame 1, left hand: not tracked");
        desk.awaitText(".view-card #verdict", "nothing suggested a hand here");
        desk.push(KeyCode.DIGIT2);
        desk.push(KeyCode.F2);
        Desk.await("the inspector to close", () -> !desk.has("#headline"));

        desk.choose("Analyse", "Rays");
        Ink.await(desk, "#scene", LineColours.of(0), true);
        desk.push(KeyCode.F3);
        desk.click("#plot-reprojection-button");
        Node plot = desk.node("#plot-reprojection", Node.class);
        Desk.await(
                "the error in the first camera", () -> plot.getAccessibleText().matches(".* cam0 \\d\\.\\d,.*"));
    }
}
