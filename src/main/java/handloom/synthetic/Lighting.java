package handloom.synthetic;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.List;

/**
 * Distant lamps and a sky, in linear units in which 1 shows skin at its own tone.
 *
 * @param ambient the light from all round
 * @param sky towards the brighter half of the surroundings; its length, up to 1, says by how much
 * @param lamps towards each lamp; the length is its strength
 * @param softness the width of a shadow's edge per unit of distance from what casts it
 * @param gloss the strength of highlights
 */
public record Lighting(double ambient, Vec3 sky, List<Vec3> lamps, double softness, double gloss) {
    /** Light creeps this far round the skin's shaded side, as it scatters inside. */
    private static final double WRAP = 0.25;

    /** The factor on the skin's display brightness as x, and the highlight to add as y. */
    Vec2 at(Vec3 point, Vec3 normal, Vec3 eye, Shadows shadows) {
        Vec3 towardsEye = eye.minus(point).unit();
        double open = shadows.gather(point, normal);
        double diffuse = ambient * (1 + sky.dot(normal)) * open;
        double grazing = 1 - Math.abs(normal.dot(towardsEye));
        double highlight = 0.25 * diffuse * grazing * grazing * grazing;
        for (Vec3 lamp : lamps) {
            Vec3 direction = lamp.unit();
            double facing = (normal.dot(direction) + WRAP) / (1 + WRAP);
            if (facing > 0) {
                double arriving = lamp.norm() * facing * shadows.lit(direction, softness) * (0.5 + 0.5 * open);
                double mirror =
                        Math.max(0, normal.dot(direction.plus(towardsEye).unit()));
                for (int squaring = 0; squaring < 4; squaring++) {
                    mirror *= mirror;
                }
                diffuse += arriving;
                highlight += arriving * mirror;
            }
        }
        return new Vec2(Math.sqrt(diffuse), gloss * highlight);
    }
}
