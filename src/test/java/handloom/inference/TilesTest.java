package handloom.inference;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.List;
import org.junit.jupiter.api.Test;

class TilesTest {
    @Test
    void anOrdinaryLensTakesOneTile() {
        assertThat(Tiles.of(new Intrinsics(1920, 1080, 1400, 1400, 960, 540, BrownLens.IDEAL)))
                .hasSize(1);
    }

    @Test
    void tilesCoverAFisheye() {
        Intrinsics fisheye = new Intrinsics(640, 480, 243, 243, 319.5, 239.5, new KannalaBrandtLens());
        List<CropCamera> tiles = Tiles.of(fisheye);
        Box whole = new Box(0, 0, 1, 1);
        for (int x = 40; x <= 600; x += 20) {
            for (int y = 40; y <= 440; y += 20) {
                Vec3 direction = fisheye.unproject(new Vec2(x, y));
                assertThat(tiles).as("pixel %d, %d", x, y).anyMatch(tile -> whole.contains(tile.project(direction)));
            }
        }
    }
}
