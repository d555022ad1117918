package handloom.synthetic.dataset;

import handloom.geometry.Circle;
import handloom.geometry.Smooth;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.synthetic.Picture;
import java.util.ArrayList;
import java.util.List;

/** Pastes a labelled photo into a scene, cut out anywhere from close round the hand to the photo's own edges. */
final class PhotoCutout {
    private static final int MASK_SIZE = 32;

    private PhotoCutout() {}

    /** Returns its keypoints in pixels from the scene's corner. */
    static List<Vec2> paste(CropSample photo, Side side, Picture scene, Circle place, Dice dice) {
        Circle own = Circle.around(photo.positions());
        double angle = dice.chance(0.4) ? dice.normal(0.5) : dice.angle();
        double pixelsPerCrop = place.radius() / own.radius();
        Vec2 toPhoto = Clutter.unit(-angle).times(1 / pixelsPerCrop);
        int mirror = -side.mirror();
        Picture source = Picture.of(photo.image());
        for (double shrink = source.width() / pixelsPerCrop; shrink > 1.2; shrink -= 0.7) {
            source.soften(0.3);
        }
        Picture distances = distancesFromBones(photo);
        double margin = dice.chance(0.5) ? dice.between(0.02, 0.05) : dice.scale(0.05, 0.6);
        double gain = dice.between(0.7, 1.3);
        Clutter.scan(scene, place.centre(), 0.8 * pixelsPerCrop, (x, y) -> {
            Vec2 offset = Clutter.turned(new Vec2(x + 0.5, y + 0.5).minus(place.centre()), toPhoto);
            double u = own.centre().x() + mirror * offset.x();
            double v = own.centre().y() + offset.y();
            double inside = Smooth.step(0.5, 0.44, Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)));
            if (inside > 0) {
                double near =
                        Smooth.step(1.6 * margin, margin, distances.sample(u * MASK_SIZE - 0.5, v * MASK_SIZE - 0.5));
                double value = source.sample(u * source.width() - 0.5, v * source.height() - 0.5);
                // Pure black is where the photo ended.
                scene.cover(x, y, gain * value, inside * near * Smooth.step(0.005, 0.03, value));
            }
        });
        return photo.positions().stream()
                .map(point -> point.minus(own.centre()))
                .map(offset -> Clutter.turned(new Vec2(mirror * offset.x(), offset.y()), Clutter.unit(angle)))
                .map(offset -> place.centre().plus(offset.times(pixelsPerCrop)))
                .toList();
    }

    /** In crop widths, from the digits, the palm and a forearm that runs straight down. */
    private static Picture distancesFromBones(CropSample photo) {
        List<Circle> discs = new ArrayList<>();
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            Vec2 bone = photo.position(Keypoint.parent(k)).minus(photo.position(k));
            for (double share = 0; share < 1; share += 0.34) {
                discs.add(
                        new Circle(photo.position(k).plus(bone.times(share)), Keypoint.parent(k) == 0 ? 0.025 : 0.005));
            }
        }
        for (double down = 0; down < 0.4; down += 0.06) {
            discs.add(new Circle(photo.position(0).plus(new Vec2(0, down)), 0.06 + 0.2 * down));
        }
        Picture distances = new Picture(MASK_SIZE, MASK_SIZE);
        Clutter.scan(distances, new Vec2(0, 0), MASK_SIZE, (x, y) -> {
            Vec2 point = new Vec2(x + 0.5, y + 0.5).times(1.0 / MASK_SIZE);
            double nearest = 1;
            for (Circle disc : discs) {
                double distance = point.distance(disc.centre()) - disc.radius();
                nearest = distance < nearest ? distance : nearest;
            }
            distances.cover(x, y, nearest, 1);
        });
        return distances;
    }
}
