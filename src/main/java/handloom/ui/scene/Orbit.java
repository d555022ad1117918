package handloom.ui.scene;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;

/**
 * Where the 3D pane looks from, against the rig's own heading, since a calibration says nothing of up or ahead.
 *
 * @param pitch positive looks down
 * @param zoom a factor on the distance that holds all hands
 * @param shift from the hands to the point looked at, in the world
 */
public record Orbit(double yaw, double pitch, double zoom, Vec3 shift) {
    /** Over the rig's shoulder, far enough back to see a headset's cameras too. */
    public static final Orbit START = new Orbit(0.36, 0.17, 1.2, Vec3.ZERO);

    public Orbit turned(double byYaw, double byPitch) {
        return new Orbit(yaw + byYaw, Math.clamp(pitch + byPitch, -1.55, 1.55), zoom, shift);
    }

    public Orbit zoomed(double factor) {
        return new Orbit(yaw, pitch, Math.clamp(zoom * factor, 0.2, 30), shift);
    }

    public Orbit shifted(Vec3 by) {
        return new Orbit(yaw, pitch, zoom, shift.plus(by));
    }

    Rigid worldFromEye(Rotation worldFromRig, Vec3 target, double distance) {
        Rotation turn = worldFromRig.times(Rotation.about(Vec3.Y, yaw)).times(Rotation.about(Vec3.X, -pitch));
        return new Rigid(turn, target.plus(shift).minus(turn.apply(Vec3.Z).times(distance * zoom)));
    }
}
