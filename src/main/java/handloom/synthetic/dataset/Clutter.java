package handloom.synthetic.dataset;

import handloom.geometry.Box;
import handloom.geometry.Smooth;
import handloom.geometry.Vec2;
import handloom.synthetic.Noise;
import handloom.synthetic.Picture;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** Backgrounds and things in the way: scraps of panoramas, of photos with their hand blotted out, and of patterns. */
public record Clutter(List<Picture> panoramas, List<CropSample> photos) {
    /** Covers all of a picture in which a hand would be about {@code size} pixels long. */
    void fill(Picture picture, double size, Dice dice) {
        DoubleBinaryOperator texture = texture(size, dice);
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                picture.cover(x, y, texture.applyAsDouble(x - picture.width() / 2.0, y - picture.height() / 2.0), 1);
            }
        }
    }

    /** Something between an ellipse and a rectangle, at times as round and bare as an arm. */
    void patch(Picture picture, Vec2 centre, double radius, Dice dice) {
        DoubleBinaryOperator texture = texture(radius, dice);
        Vec2 axis = unit(dice.angle());
        double width = radius * dice.scale(0.12, 1);
        double squareness = dice.chance(0.5) ? 0 : dice.between(0, 1);
        double edge = (dice.chance(0.7) ? dice.between(0.7, 2) : dice.between(0.1, 0.5) * width) / width;
        double roundness = dice.chance(0.4) ? dice.between(0.2, 0.6) : 0;
        scan(picture, centre, radius + width, (x, y) -> {
            Vec2 offset = turned(new Vec2(x, y).minus(centre), axis);
            double along = Math.abs(offset.x()) / radius;
            double across = Math.abs(offset.y()) / width;
            if (along < 1 && across < 1) {
                double reach = squareness * Math.max(along, across) + (1 - squareness) * new Vec2(along, across).norm();
                double value = texture.applyAsDouble(offset.x(), offset.y()) * (1 - roundness * across * across);
                picture.cover(x, y, value, Smooth.step(1, 1 - edge, reach));
            }
        });
    }

    interface PixelVisitor {
        void visit(int x, int y);
    }

    static void scan(Picture picture, Vec2 centre, double reach, PixelVisitor visitor) {
        int right = (int) Math.min(picture.width(), centre.x() + reach + 1);
        int bottom = (int) Math.min(picture.height(), centre.y() + reach + 1);
        for (int y = (int) Math.max(0, centre.y() - reach); y < bottom; y++) {
            for (int x = (int) Math.max(0, centre.x() - reach); x < right; x++) {
                visitor.visit(x, y);
            }
        }
    }

    static Vec2 unit(double angle) {
        return new Vec2(Math.cos(angle), Math.sin(angle));
    }

    /** The product of two complex numbers: {@code point} turned by the angle of {@code by} and scaled by its length. */
    static Vec2 turned(Vec2 point, Vec2 by) {
        return new Vec2(point.x() * by.x() - point.y() * by.y(), point.x() * by.y() + point.y() * by.x());
    }

    private DoubleBinaryOperator texture(double size, Dice dice) {
        double kind = dice.between(0, 1);
        if (kind < 0.25 && !photos.isEmpty()) {
            return blottedPhoto(size, dice);
        }
        return kind < 0.68 && !panoramas.isEmpty() ? panoramaScrap(size, dice) : pattern(size, dice);
    }

    private DoubleBinaryOperator panoramaScrap(double size, Dice dice) {
        Picture source = dice.pick(panoramas);
        Vec2 middle = new Vec2(source.width() * dice.between(0.1, 0.9), source.height() * dice.between(0.3, 0.75));
        Vec2 step = unit(dice.angle()).times(source.width() * dice.scale(0.025, 0.2) / size);
        double gain = dice.between(0.5, 1.2);
        return (x, y) -> {
            Vec2 at = middle.plus(turned(new Vec2(x, y), step));
            return gain * source.sample(at.x(), at.y());
        };
    }

    /** Faces, clothes and arms, which panoramas lack. */
    private DoubleBinaryOperator blottedPhoto(double size, Dice dice) {
        CropSample photo = dice.pick(photos);
        Picture source = Picture.of(photo.image());
        Box hand = Box.around(photo.positions());
        DoubleBinaryOperator blot = pattern(size, dice);
        Vec2 middle = new Vec2(dice.between(0.2, 0.8), dice.between(0.2, 0.8));
        Vec2 step = unit(dice.angle()).times(dice.scale(0.25, 0.6) / size);
        return (x, y) -> {
            Vec2 at = middle.plus(turned(new Vec2(x, y), step));
            double u = 1 - Math.abs(1 - Math.abs(at.x()) % 2);
            double v = 1 - Math.abs(1 - Math.abs(at.y()) % 2);
            double outside = Math.max(Math.max(hand.x0() - u, u - hand.x1()), Math.max(hand.y0() - v, v - hand.y1()));
            double shown = Smooth.step(0.02, 0.09, outside);
            double value = source.sample(u * source.width(), v * source.height());
            return shown == 1 ? value : shown * value + (1 - shown) * blot.applyAsDouble(x, y);
        };
    }

    /** A plain surface, folded cloth, stripes, or print that stands out more than any hand. */
    private static DoubleBinaryOperator pattern(double size, Dice dice) {
        double tone = dice.between(0.05, 0.9);
        double seed = dice.between(0, 32);
        Vec2 step = unit(dice.angle()).times(dice.scale(1, 25) / size);
        double stretch = dice.scale(0.03, 1);
        boolean printed = dice.chance(0.25);
        double contrast = printed ? dice.between(0.2, 0.55) : dice.scale(0.01, 0.4);
        double hardness = printed ? dice.scale(8, 40) : dice.scale(1, 8);
        Vec2 slope = dice.offset(0.1 / size);
        return (x, y) -> {
            Vec2 at = turned(new Vec2(x, y), step);
            double noise = hardness * Noise.at(at.x(), at.y() * stretch, seed);
            return Math.max(
                    0.02, tone * (1 + slope.x() * x + slope.y() * y) + contrast * noise / (1 + Math.abs(noise)));
        };
    }
}
