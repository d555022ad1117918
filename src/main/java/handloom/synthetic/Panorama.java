package handloom.synthetic;

import handloom.BadInputException;
import handloom.geometry.Ray;
import handloom.geometry.Vec3;
import handloom.image.Image;
import handloom.recording.Images;
import java.nio.file.Path;

/** An equirectangular photo, infinitely far away, whose middle lies along z. */
public record Panorama(Picture picture) implements Surroundings {
    public static Panorama read(Path file) {
        Image image = Images.read(file);
        if (image.width() < 2 || image.height() < 2) {
            throw new BadInputException(file, "is too small for a panorama");
        }
        return new Panorama(Picture.of(image));
    }

    @Override
    public double brightness(Ray ray) {
        Vec3 to = ray.direction();
        double longitude = angle(to.x(), to.z());
        double latitude = angle(to.y(), Math.sqrt(to.x() * to.x() + to.z() * to.z()));
        return picture.sample(
                (0.5 + longitude / (2 * Math.PI)) * picture.width() - 0.5,
                (0.5 + latitude / Math.PI) * picture.height() - 0.5);
    }

    /** {@code atan2} to about 0.001 radians, ten times faster: training scenes ask for it in every pixel. */
    private static double angle(double y, double x) {
        boolean steep = Math.abs(y) > Math.abs(x);
        double t = steep ? Math.abs(x / y) : Math.abs(y) / (Math.abs(x) + 1e-30);
        double low = t * (Math.PI / 4 + (1 - t) * (0.2447 + 0.0663 * t));
        double quadrant = steep ? Math.PI / 2 - low : low;
        return Math.copySign(x < 0 ? Math.PI - quadrant : quadrant, y);
    }
}
