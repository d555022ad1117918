package handloom.geometry;

/** A rotation and then a translation. Variables are named for their spaces, as in {@code cameraFromWorld}. */
public record Rigid(Rotation rotation, Vec3 translation) {
    public static final Rigid IDENTITY = new Rigid(Rotation.IDENTITY, Vec3.ZERO);

    public Vec3 apply(Vec3 point) {
        return rotation.apply(point.x(), point.y(), point.z(), translation);
    }

    /** This transform after {@code first}: {@code aFromB.times(bFromC)} is {@code aFromC}. */
    public Rigid times(Rigid first) {
        return new Rigid(rotation.times(first.rotation), apply(first.translation));
    }

    public Rigid inverse() {
        Rotation back = rotation.inverse();
        return new Rigid(back, back.apply(translation).times(-1));
    }

    /** The same transform with lengths multiplied, as for a change of units. */
    public Rigid scaled(double factor) {
        return new Rigid(rotation, translation.times(factor));
    }
}
