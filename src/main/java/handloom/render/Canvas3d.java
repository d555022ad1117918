package handloom.render;

import handloom.geometry.Camera;
import handloom.geometry.Vec3;
import handloom.hand.Surface;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws lit surfaces through a camera, for the 3D pane and for overlays. Colours go in as ARGB, and pixels
 * come out as premultiplied ARGB, row by row. One thread owns it; keep it between frames to reuse its buffers.
 */
public final class Canvas3d {
    /** From the surface to the light, in the camera's frame: above the viewer's left shoulder. */
    private static final Vec3 KEY_LIGHT = new Vec3(-0.45, -0.6, -0.66).unit();

    private final Rasteriser rasteriser = new Rasteriser();
    private final List<float[]> lights = new ArrayList<>();
    private final List<Integer> colours = new ArrayList<>();
    private Camera camera;

    public Canvas3d(Camera camera) {
        this.camera = camera;
        rasteriser.clear(camera);
    }

    /** Starts another picture, of the size of that camera's image. */
    public void clear(Camera newCamera) {
        camera = newCamera;
        rasteriser.clear(camera);
        lights.clear();
        colours.clear();
    }

    /** Only the nearest surface shows in a pixel; one that is not opaque lets the background through. */
    public void draw(Surface surface, int argb) {
        rasteriser.draw(surface);
        Vec3 key = camera.cameraFromWorld().rotation().inverse().apply(KEY_LIGHT);
        Vec3 eye = camera.position();
        float[] light = new float[surface.positions().length];
        for (int vertex = 0; vertex < surface.vertices(); vertex++) {
            Vec3 normal = surface.normal(vertex);
            Vec3 towardsEye = eye.minus(surface.position(vertex)).unit();
            double wrapped = Math.max(0, 0.2 + 0.8 * normal.dot(key));
            light[3 * vertex] = (float) (0.22 + 0.56 * wrapped + 0.26 * Math.max(0, normal.dot(towardsEye)));
            light[3 * vertex + 1] =
                    (float) Math.max(0, normal.dot(key.plus(towardsEye).unit()));
        }
        lights.add(light);
        colours.add(argb);
    }

    /** Paints all that was drawn over a background, which may be 0 for none, into width times height pixels. */
    public void paint(int[] pixels, int backgroundArgb) {
        int count = camera.intrinsics().width() * camera.intrinsics().height();
        int background = over(0, backgroundArgb);
        for (int pixel = 0; pixel < count; pixel++) {
            int owner = rasteriser.owner(pixel);
            pixels[pixel] = owner < 0 ? background : over(background, shade(pixel, owner));
        }
    }

    private int shade(int pixel, int owner) {
        Vec3 light = rasteriser.blend(pixel, lights.get(owner));
        double gloss = light.y() * light.y();
        gloss *= gloss;
        gloss *= gloss;
        int argb = colours.get(owner);
        int shaded = argb & 0xff000000;
        for (int shift = 0; shift < 24; shift += 8) {
            shaded |= Math.min(255, (int) ((argb >> shift & 0xff) * light.x() + 30 * gloss * gloss)) << shift;
        }
        return shaded;
    }

    private static int over(int premultiplied, int argb) {
        int alpha = argb >>> 24;
        if (alpha == 255) {
            return argb;
        }
        int mixed = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int top = (argb | 0xff000000) >>> shift & 0xff;
            int below = (premultiplied >>> shift) & 0xff;
            mixed |= ((top * alpha + below * (255 - alpha)) / 255) << shift;
        }
        return mixed;
    }
}
