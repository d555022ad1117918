package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.hand.Side;
import handloom.image.Image;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MeterTest {
    @Test
    void delaysRunFromTheFirstPictureOfASet() {
        Meter meter = new Meter(2);
        Image picture = Image.blank(2, 2, 1);
        for (long i = 1; i <= 100; i++) {
            long at = i * 20_000_000;
            Shot shot = new Shot(
                    at, List.of(new Frame(0, picture, i, at, at + 900_000, 1), new Frame(1, picture, i, at, at, 1)));
            meter.add(shot, i % 4 == 0 ? Set.of(Side.LEFT) : Set.of(), at + i * 1_000_000);
        }
        LiveFigures figures = meter.figures(List.of());
        assertThat(figures.setsPerSecond()).isCloseTo(50, within(1e-9));
        assertThat(figures.medianDelayMs()).isCloseTo(50, within(0.11));
        assertThat(figures.delay95Ms()).isCloseTo(95, within(0.11));
        assertThat(List.of(figures.withLeft(), figures.withRight())).containsExactly(25L, 0L);
    }
}
