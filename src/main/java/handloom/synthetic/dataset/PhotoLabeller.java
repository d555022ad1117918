package handloom.synthetic.dataset;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import java.util.Optional;

/**
 * Model-labels photos in which one hand stands upright in the middle, about half as wide as the photo. The teacher looks
 * twice, the second time at the mirror image, turned; the mean is kept where the two agree. Safe for several threads.
 */
public final class PhotoLabeller {
    private static final double FOCAL_PER_WIDTH = 3;
    private static final double FIRST_CROP_SHARE = 0.75;
    private static final double TURN = 0.2;
    private static final double MIN_PRESENCE = 0.85;
    private static final double MIN_SIDE = 0.7;

    /** The mean distance between the two looks, in crop widths, past which a label is doubtful. */
    private static final double MAX_DISAGREEMENT = 0.03;

    private final KeypointEstimator teacher;

    public PhotoLabeller(KeypointEstimator teacher) {
        this.teacher = teacher;
    }

    /** None where the teacher is in doubt. */
    public Optional<CropSample> label(Image photo) {
        double focal = FOCAL_PER_WIDTH * Math.min(photo.width(), photo.height());
        Intrinsics lens = new Intrinsics(
                photo.width(),
                photo.height(),
                focal,
                focal,
                (photo.width() - 1) / 2.0,
                (photo.height() - 1) / 2.0,
                BrownLens.IDEAL);
        View view = new View(0, new Camera("photo", lens, Rigid.IDENTITY), photo);
        CropCamera rough = new CropCamera(Vec3.ZERO, Rotation.IDENTITY, FIRST_CROP_SHARE / (2 * FOCAL_PER_WIDTH));
        CropCamera crop = HandCrops.around(rough, look(view, rough));
        KeypointEstimate first = look(view, crop);
        if (first.presence() < MIN_PRESENCE) {
            return Optional.empty();
        }
        CropCamera again = HandCrops.around(crop, first).rolled(TURN);
        CropCamera opposite =
                CropCamera.aimed(Vec3.ZERO, mirrored(again.forward()), mirrored(again.up()), again.halfWidth());
        KeypointEstimate second = look(new View(0, view.camera(), mirrored(photo)), opposite);
        Vec3[] mean = new Vec3[Keypoint.ESTIMATED];
        double disagreement = 0;
        for (int k = 0; k < mean.length; k++) {
            Vec3 one = point(crop, first, k);
            Vec3 other = mirrored(point(opposite, second, k));
            mean[k] = one.lerp(other, 0.5);
            disagreement += crop.project(one).distance(crop.project(other)) / mean.length;
        }
        Side side = first.rightness() > second.rightness() ? Side.RIGHT : Side.LEFT;
        boolean sure = second.presence() >= MIN_PRESENCE
                && disagreement < MAX_DISAGREEMENT
                && first.probability(side) + second.probability(side.other()) > 2 * MIN_SIDE;
        return sure ? Optional.of(CropSample.of(view, side, mean, true)) : Optional.empty();
    }

    private KeypointEstimate look(View view, CropCamera crop) {
        return teacher.estimate(new KeypointEstimator.Request(view, crop, Side.LEFT, null));
    }

    /** At an arbitrary mean distance, which no label depends on. */
    private static Vec3 point(CropCamera crop, KeypointEstimate estimate, int keypoint) {
        return crop.ray(estimate.positions()[keypoint])
                .at(500 * (1 + 2 * crop.halfWidth() * estimate.relativeDistances()[keypoint]));
    }

    private static Vec3 mirrored(Vec3 vector) {
        return new Vec3(-vector.x(), vector.y(), vector.z());
    }

    private static Image mirrored(Image image) {
        Image flipped = Image.blank(image.width(), image.height(), image.channels());
        for (int pixel = 0; pixel < image.width() * image.height(); pixel++) {
            int opposite = pixel + image.width() - 1 - 2 * (pixel % image.width());
            System.arraycopy(
                    image.pixels(),
                    pixel * image.channels(),
                    flipped.pixels(),
                    opposite * image.channels(),
                    image.channels());
        }
        return flipped;
    }
}
