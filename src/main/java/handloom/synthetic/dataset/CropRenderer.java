package handloom.synthetic.dataset;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.synthetic.Figure;
import handloom.synthetic.FigurePainter;
import handloom.synthetic.Picture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Renders samples for KeyNet. One thread owns it. */
public final class CropRenderer {
    private static final double EMPTY = 0.06;
    private static final double OFF_TARGET = 0.03;

    private final Cast cast;
    private final Clutter clutter;
    private final FigurePainter painter = new FigurePainter();

    public CropRenderer(Cast cast, Clutter clutter) {
        this.cast = cast;
        this.clutter = clutter;
    }

    public CropSample render(Dice dice) {
        Vec3 centre = Vec3.Z.times(dice.scale(220, 900));
        Figure subject = cast.figure(dice.side(), centre, dice);
        List<Figure> figures = new ArrayList<>(List.of(subject));
        Vec3[] keypoints = subject.hand().keypoints();
        double kind = dice.between(0, 1);
        if (kind < EMPTY) {
            figures.clear();
        } else if (kind < EMPTY + OFF_TARGET) {
            // What the tracker sees when it has slipped off the hand: an arm, or some fingertips at the edge.
            Vec3 away = (dice.chance(0.5) ? subject.towardsElbow() : dice.direction()).cross(Vec3.Z);
            Vec3 slip = Vec3.Z.cross(away).unit().times(dice.between(170, 260));
            keypoints = Arrays.stream(keypoints).map(slip::plus).toArray(Vec3[]::new);
        } else if (dice.chance(0.25)) {
            figures.add(cast.partner(subject, dice));
        }
        Camera camera = sensor(HandCrops.around(Vec3.ZERO, keypoints), (int) dice.scale(64, 150));
        Image image = photograph(camera, figures, dice);
        return CropSample.of(new View(0, camera, image), subject.hand().side(), keypoints, kind >= EMPTY + OFF_TARGET);
    }

    /** Only the part of a camera's sensor that the crop will sample. */
    private static Camera sensor(CropCamera crop, int size) {
        double focal = (size - 3) / (2 * crop.halfWidth() * CropSample.MARGIN);
        return new Camera(
                "sensor",
                new Intrinsics(size, size, focal, focal, (size - 1) / 2.0, (size - 1) / 2.0, BrownLens.IDEAL),
                new Rigid(crop.worldFromCrop().inverse(), Vec3.ZERO));
    }

    private Image photograph(Camera camera, List<Figure> figures, Dice dice) {
        int size = camera.intrinsics().width();
        Picture picture = new Picture(size, size);
        Vec2 middle = new Vec2(size, size).times(0.5);
        clutter.fill(picture, size / 2.0, dice);
        while (dice.chance(0.55)) {
            clutter.patch(picture, middle.plus(dice.offset(0.35 * size)), size * dice.scale(0.15, 0.9), dice);
        }
        painter.paint(picture, camera, figures, Cast.lighting(dice));
        if (dice.chance(0.1)) {
            clutter.patch(picture, middle.plus(dice.offset(0.18 * size)), size * dice.between(0.08, 0.22), dice);
        }
        picture.soften(dice.between(0, 0.3));
        return picture.expose(dice.between(0.75, 1.2), dice.scale(0.002, 0.015), dice.random());
    }
}
