package handloom.ui.scene;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Camera;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.session.FakeScene;
import handloom.ui.common.HandsInRig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;

class LookThroughTest {
    @Test
    void theEyeStandsInTheCameraAndKeepsTheHandInSight() {
        Hand hand = FakeScene.hand(0, Side.RIGHT);
        List<Camera> cameras = FakeScene.RIG.cameras();
        SceneViewModel scene = new SceneViewModel(
                new SimpleObjectProperty<>(new HandsInRig(cameras, List.of(hand), Map.of())),
                cameras,
                () -> Vec3.Y.times(-1));
        scene.through().set(Optional.of(cameras.get(1)));
        Camera eye = scene.eye(500, 300);

        assertThat(eye.position().distance(cameras.get(1).position())).isLessThan(1e-6);
        assertThat(hand.keypoints()).allMatch(eye::sees);
        assertThat(eye.cameraFromWorld().rotation().apply(Vec3.Y).y()).isGreaterThan(0.9);
    }
}
