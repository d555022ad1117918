package handloom.synthetic;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Vec2;

/** What lies behind the hands. */
public interface Surroundings {
    /** The display brightness seen along a ray, in a frame whose y points down. */
    double brightness(Ray ray);

    /** The whole picture of a camera, with {@code samples} squared rays a pixel. */
    default Picture seenBy(Camera camera, int samples) {
        Picture picture =
                new Picture(camera.intrinsics().width(), camera.intrinsics().height());
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                for (int i = 0; i < samples * samples; i++) {
                    int row = i / samples;
                    Ray ray = camera.ray(
                            new Vec2(x + (i % samples + 0.5) / samples - 0.5, y + (row + 0.5) / samples - 0.5));
                    picture.cover(x, y, ray == null ? 0 : brightness(ray), 1.0 / (i + 1));
                }
            }
        }
        return picture;
    }
}
