package handloom.synthetic;

import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandMesh;
import handloom.hand.Surface;

/** A hand and its forearm, ready to be painted. */
public record Figure(Hand hand, Rotation wristFromForearm, HandMesh mesh, Skin skin, Sleeve sleeve) {
    Surface surface() {
        return sleeve.dress(mesh.pose(hand, wristFromForearm), mesh.rest());
    }

    /** The unit direction from the wrist to the elbow, in the world. */
    public Vec3 towardsElbow() {
        return hand.pose()
                .worldFromWrist()
                .rotation()
                .times(wristFromForearm)
                .apply(Vec3.Y)
                .times(-1);
    }
}
