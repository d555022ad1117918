package handloom.ui.editing;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.FakeScene;
import handloom.session.Session;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.common.Messages;
import handloom.ui.common.Settings;
import handloom.ui.common.Workers;
import handloom.ui.document.FrameViewModel;
import handloom.ui.document.SessionViewModel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditViewModelTest {
    @Test
    void givingAnOlderBoxToTheOtherHandLeavesTheNewestAlone(@TempDir Path folder) {
        Edit.DrawnBox older = new Edit.DrawnBox(10, 0, Side.RIGHT, new Box(1, 100, 300, 300));
        Edit.DrawnBox newest = new Edit.DrawnBox(50, 0, Side.RIGHT, new Box(2, 100, 300, 300));
        try (Session session = new FakeScene().tracked(folder)) {
            SessionViewModel document =
                    new SessionViewModel(session, new Workers(_ -> {}, _ -> {}, _ -> {}), new Messages());
            CameraGridViewModel grid = new CameraGridViewModel(FakeScene.RIG.cameras());
            DisplayOptions options = DisplayOptions.from(new Settings(folder.resolve("window.properties")));
            EditViewModel editing = new EditViewModel(document, new FrameViewModel(document, grid, options), grid);

            editing.draw(older, "Draw box");
            editing.draw(newest, "Draw box");
            editing.select(older);
            editing.giveBoxToOtherHand();
            session.awaitIdle();

            assertThat(session.snapshot().edits().all()).containsExactly(older.swapped(), newest);
        }
    }
}
