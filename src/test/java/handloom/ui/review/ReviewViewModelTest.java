package handloom.ui.review;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.BadInputException;
import handloom.hand.Side;
import handloom.session.FakeScene;
import handloom.session.Session;
import handloom.session.Span;
import handloom.ui.common.Messages;
import handloom.ui.common.Workers;
import handloom.ui.document.SessionViewModel;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReviewViewModelTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void approvingStopsShortOfFramesThatWaitForTheTracker(boolean allSelected, @TempDir Path folder) {
        FakeScene scene = new FakeScene();
        Path file;
        try (Session session = scene.tracked(folder)) {
            file = session.file();
        }
        Session.Services stalled = new Session.Services(scene.services().opener(), (_, _) -> {
            throw new BadInputException("no tracker");
        });
        try (Session session = Session.open(file, stalled)) {
            Session.await(session.retrack(
                    new Span(200, FakeScene.FRAMES - 1), session.snapshot().settings()));
            SessionViewModel document =
                    new SessionViewModel(session, new Workers(_ -> {}, _ -> {}, _ -> {}), new Messages());
            if (allSelected) {
                document.timeline().select(0, FakeScene.FRAMES - 1, 0, 1);
            }
            new ReviewViewModel(document).approve();
            // Actions are carried out in order, so this waits for the approval.
            Session.await(session.selectRun(Session.FIRST_RUN));

            assertThat(session.snapshot().edits().approved(Side.RIGHT).spans()).containsExactly(new Span(0, 199));
        }
    }
}
