package handloom.synthetic;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.formats.Keypoints3d;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Side;
import handloom.session.FakeScene;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PerformanceTest {
    /** A head that walks along x with one hand held still before it, while the other waves only from frame 20 on. */
    @Test
    void handsAreSeenFromTheHeadAndStretchesArePickedByTheirMotion() {
        Camera camera = FakeScene.RIG.cameras().getFirst();
        Rotation upright = Rotation.about(Vec3.Z, Math.PI);
        List<List<Camera>> motion = new ArrayList<>();
        Keypoints3d recorded = new Keypoints3d();
        for (int frame = 0; frame < 30; frame++) {
            Rigid worldFromHead = new Rigid(upright, new Vec3(15.0 * frame, 0, 0));
            motion.add(frame == 3 ? List.of() : List.of(camera.at(worldFromHead.inverse())));
            for (Hand hand :
                    List.of(FakeScene.hand(0, Side.LEFT), FakeScene.hand(10 * Math.max(0, frame - 20), Side.RIGHT))) {
                recorded.put(
                        frame,
                        hand.with(new HandPose(
                                worldFromHead.times(hand.pose().worldFromWrist()),
                                hand.pose().angles())));
            }
        }
        Performance walk = Performance.of("walk", new Rig(motion.getFirst(), motion), recorded);

        assertThat(walk.frames().get(3)).isEmpty();
        assertThat(walk.frames()
                        .get(12)
                        .getFirst()
                        .keypoints()[8]
                        .distance(FakeScene.hand(0, Side.LEFT).keypoints()[8]))
                .isLessThan(1.5);
        assertThat(MotionKind.FAST.pick(List.of(walk), 10).name()).isEqualTo("walk from frame 20");
        assertThat(MotionKind.SLOW.pick(List.of(walk), 17).name()).isEqualTo("walk from frame 4");
        assertThat(MotionKind.SLOW.pick(List.of(walk), 17).frames().getFirst())
                .extracting(Hand::side)
                .containsExactly(Side.RIGHT);
    }
}
