package handloom.session;

import handloom.formats.Keypoints3d;
import handloom.geometry.Box;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.recording.Recording;
import java.util.Map;

/** A recording with a blacked-out stretch, a stretch in which ever more of the hand is covered, and a cut. */
final class FaultyRecording implements Recording {
    static final Span BLACK = new Span(60, 67);
    static final Span COVERED = new Span(150, 161);

    private static final int CUT_AT = 230;
    private static final int CUT_FRAMES = 25;

    private final Recording original;
    private final Keypoints3d truth;

    FaultyRecording(Recording original, Keypoints3d truth) {
        this.original = original;
        this.truth = truth;
    }

    Map<Keypoint, Vec3> truth(int frame) {
        return truth.at(originalFrame(frame), Side.RIGHT);
    }

    Box trueBox(int frame, int camera) {
        return Box.around(truth(frame).values().stream()
                .map(rig().cameras().get(camera)::project)
                .toList());
    }

    private static int originalFrame(int frame) {
        return frame < CUT_AT ? frame : frame + CUT_FRAMES;
    }

    @Override
    public Image raster(int frame, int camera) {
        Image image = original.image(originalFrame(frame), camera);
        if (BLACK.contains(frame)) {
            return Image.blank(image.width(), image.height(), image.channels());
        }
        if (!COVERED.contains(frame)) {
            return image;
        }
        Box hand = trueBox(frame, camera);
        Vec2 centre = rig().cameras().get(camera).project(truth(frame).get(Keypoint.MIDDLE_DIP));
        double radius = (0.45 + 0.03 * (frame - COVERED.first())) * Math.max(hand.width(), hand.height());
        byte[] pixels = image.pixels().clone();
        for (int i = 0; i < pixels.length; i++) {
            int pixel = i / image.channels();
            int row = pixel / image.width();
            if (centre.distance(new Vec2(pixel % image.width(), row)) < radius) {
                pixels[i] = 90;
            }
        }
        return new Image(image.width(), image.height(), image.channels(), pixels);
    }

    @Override
    public Rig rig() {
        return original.rig();
    }

    @Override
    public int frameCount() {
        return original.frameCount() - CUT_FRAMES;
    }

    @Override
    public double framesPerSecond() {
        return original.framesPerSecond();
    }

    @Override
    public void close() {
        original.close();
    }
}
