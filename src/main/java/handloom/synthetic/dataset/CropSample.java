package handloom.synthetic.dataset;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeyNetCrops;
import java.util.List;

/**
 * What KeyNet learns from: a crop as the tracker would frame it, with a margin in which training moves and turns it.
 *
 * @param keypoints as {@link KeyNetCrops#encode} gives them
 * @param present false where the crop holds no hand, and the keypoints only make a plausible history
 */
public record CropSample(Image image, float[] keypoints, boolean present) {
    static final int SIZE = 128;
    static final double MARGIN = 4.0 / 3;

    static CropSample of(View view, Side side, Vec3[] keypoints, boolean present) {
        CropCamera crop = HandCrops.around(view.camera().position(), keypoints).widened(MARGIN);
        return new CropSample(
                KeyNetCrops.image(view, crop, side, new CropSampler(SIZE)),
                KeyNetCrops.encode(crop, side, keypoints),
                present);
    }

    /** In crop coordinates. */
    Vec2 position(int keypoint) {
        return new Vec2(keypoints[3 * keypoint], keypoints[3 * keypoint + 1]);
    }

    List<Vec2> positions() {
        return java.util.stream.IntStream.range(0, Keypoint.ESTIMATED)
                .mapToObj(this::position)
                .toList();
    }
}
