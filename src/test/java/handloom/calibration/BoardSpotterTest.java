package handloom.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.image.Image;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BoardSpotterTest {
    @ParameterizedTest
    @CsvSource({
        "chessboard:7x4:25, chessboard:7x4:25, false, 480",
        "chessboard:7x4:25, chessboard:7x4:25, true, 480",
        "chessboard:7x4:25, chessboard:7x4:25, false, 1440",
        "charuco:4x3:40, charuco:4x3:40, false, 480",
        "charuco:4x3:40, charuco:4x3:40, true, 480",
        "charuco:4x3:40, charuco:3x4:40, false, 480",
        "charuco:4x3:40, charuco:5x4:40, true, 480"
    })
    void findsThePrintedCornersToAFractionOfAPixel(String printed, String given, boolean inverted, int width) {
        Board board = Board.parse(printed);
        Camera first = BoardScenes.PAIR.getFirst();
        Camera camera = new Camera("a", first.intrinsics().resized(width, width * 3 / 4), first.cameraFromWorld());
        Rigid pose = BoardScenes.held(board, new Vec3(10, -5, 0), new Vec3(0.3, -0.4, 0.2));

        Sighting sighting =
                new BoardSpotter(Board.parse(given)).spot(0, BoardScenes.picture(camera, board, pose, inverted));

        assertThat(sighting.points()).hasSize(board.corners());
        assertThat(board.symmetries().stream()
                        .mapToDouble(turn -> Match.medianErrorPx(
                                sighting.matches(),
                                camera.intrinsics(),
                                camera.cameraFromWorld().times(pose).times(turn)))
                        .min()
                        .orElseThrow())
                .isLessThan(0.2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"chessboard:7x4:25", "charuco:4x3:40"})
    void findsNothingInNoise(String board) {
        Image image = Image.blank(160, 120, 3);
        new Random(1).nextBytes(image.pixels());

        assertThat(new BoardSpotter(Board.parse(board)).spot(0, image).points()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"chessboard:9x6:24.23", "Chessboard:9X6:24,23", " chessboard: 9 × 6 : 24.23 mm"})
    void readsABoardAsPeopleTypeIt(String text) {
        assertThat(Board.parse(text)).isEqualTo(new Board(Board.Kind.CHESSBOARD, 9, 6, 24.23));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "chessboard:9x6",
                "circles:9x6:20",
                "chessboard:2x6:20",
                "charuco:50x50:20",
                "chessboard:9x6:0.024"
            })
    void refusesWhatIsNoBoard(String text) {
        assertThatThrownBy(() -> Board.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("board");
    }
}
