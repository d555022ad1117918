package handloom.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.image.Image;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SurveyTest {
    private static final Image BLANK = Image.blank(480, 360, 1);

    private final double[] xOfCamera = new double[2];
    private final Survey survey = new Survey(BoardScenes.PAIR, new Spotter() {
        @Override
        public Sighting spot(int camera, Image image) {
            return new Sighting(Map.of(0, new Match(Vec3.ZERO, new Vec2(xOfCamera[camera], 0))));
        }

        @Override
        public int burst() {
            return 1;
        }

        @Override
        public int frameBudget(int cameras) {
            return 100;
        }
    });

    /** The second camera exposes 20 ms after the first. */
    private void add(int frame, double pixelsPerSecond) {
        Arrays.setAll(xOfCamera, camera -> pixelsPerSecond * (0.1 * frame + 0.02 * camera));
        survey.add(new Exposure(
                frame,
                Map.of(0, new Exposure.Still(BLANK, 0.1 * frame), 1, new Exposure.Still(BLANK, 0.1 * frame + 0.02))));
    }

    @Test
    void movesEachCamerasPointsToTheSameInstant() {
        IntStream.range(0, 3).forEach(frame -> add(frame, 200));

        assertThat(survey.moments())
                .hasSize(3)
                .allSatisfy(moment -> assertThat(moment.sightings())
                        .allSatisfy(sighting -> assertThat(
                                        sighting.matches().getFirst().pixel().x())
                                .isCloseTo(20 * moment.frame() + 2, within(1e-9))));
    }

    @Test
    void keepsOneOfManyEqualViews() {
        IntStream.range(0, 10).forEach(frame -> add(frame, 1));

        assertThat(survey.moments()).hasSize(1);
    }
}
