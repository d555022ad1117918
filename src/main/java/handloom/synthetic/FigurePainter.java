package handloom.synthetic;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Surface;
import handloom.render.Rasteriser;
import java.util.ArrayList;
import java.util.List;

/** Paints lit, textured hands over a picture, with four samples a pixel. One thread owns it. */
public final class FigurePainter {
    private final Rasteriser rasteriser = new Rasteriser();

    /** A figure as posed, with the light of each vertex worked out when a pixel first needs it. */
    private record Posed(Figure figure, Surface surface, float[] light) {}

    public void paint(Picture picture, Camera camera, List<Figure> figures, Lighting lighting) {
        int width = 2 * picture.width();
        int height = 2 * picture.height();
        rasteriser.clear(
                new Camera(camera.name(), camera.intrinsics().resized(width, height), camera.cameraFromWorld()));
        List<Posed> posed = new ArrayList<>();
        for (Figure figure : figures) {
            Surface surface = figure.surface();
            rasteriser.draw(surface);
            posed.add(new Posed(figure, surface, new float[surface.positions().length]));
        }
        Shadows shadows = new Shadows(figures);
        Vec3 eye = camera.position();

        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                double sum = 0;
                int covered = 0;
                for (int sample = 0; sample < 4; sample++) {
                    int pixel = (2 * y + (sample >> 1)) * width + 2 * x + (sample & 1);
                    int owner = rasteriser.owner(pixel);
                    if (owner >= 0) {
                        light(posed.get(owner), pixel, eye, lighting, shadows);
                        sum += shade(posed.get(owner), pixel);
                        covered++;
                    }
                }
                if (covered > 0) {
                    picture.cover(x, y, sum / covered, covered / 4.0);
                }
            }
        }
    }

    private void light(Posed posed, int pixel, Vec3 eye, Lighting lighting, Shadows shadows) {
        for (int corner = 0; corner < 3; corner++) {
            int vertex = rasteriser.vertex(pixel, corner);
            if (posed.light[3 * vertex + 2] == 0) {
                Vec2 light = lighting.at(posed.surface.position(vertex), posed.surface.normal(vertex), eye, shadows);
                posed.light[3 * vertex] = (float) light.x();
                posed.light[3 * vertex + 1] = (float) light.y();
                posed.light[3 * vertex + 2] = 1;
            }
        }
    }

    private double shade(Posed posed, int pixel) {
        Figure figure = posed.figure;
        Vec3 light = rasteriser.blend(pixel, posed.light);
        Vec3 point = rasteriser.blend(pixel, figure.mesh().rest().positions());
        if (figure.sleeve().covers(point)) {
            return figure.sleeve().brightness(point) * light.x();
        }
        Vec3 normal = rasteriser.blend(pixel, figure.mesh().rest().normals());
        int bone = figure.mesh().mainBone(rasteriser.vertex(pixel, 0));
        return figure.skin().brightness(point, normal, bone) * light.x() + light.y();
    }
}
