package handloom.calibration;

import handloom.geometry.Vec2;
import handloom.image.Image;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;
import org.opencv.objdetect.Dictionary;
import org.opencv.objdetect.Objdetect;

/** OpenCV's native memory for one task, freed on closing. The library loads on first use, so other commands skip it. */
final class OpenCv implements AutoCloseable {
    private final List<Mat> owned = new ArrayList<>();
    private final List<Object> held = new ArrayList<>();

    static {
        nu.pattern.OpenCV.loadLocally();
    }

    <M extends Mat> M own(M matrix) {
        owned.add(matrix);
        return matrix;
    }

    /**
     * Holds one of OpenCV's other objects until the task ends. Java may finalise an object while its own native method
     * runs, which frees the memory under that call.
     */
    <T> T hold(T object) {
        held.add(object);
        return object;
    }

    Dictionary dictionary(int number) {
        return hold(Objdetect.getPredefinedDictionary(number));
    }

    Mat empty() {
        return own(new Mat());
    }

    Mat grey(Image image) {
        Mat pixels = own(new Mat(image.height(), image.width(), CvType.CV_8UC(image.channels())));
        pixels.put(0, 0, image.pixels());
        if (image.channels() == 3) {
            Imgproc.cvtColor(pixels, pixels, Imgproc.COLOR_RGB2GRAY);
        }
        return pixels;
    }

    /** One entry of a column of points. */
    static Vec2 point(Mat points, int row) {
        double[] point = points.get(row, 0);
        return new Vec2(point[0], point[1]);
    }

    @Override
    public void close() {
        try {
            owned.forEach(Mat::release);
        } finally {
            Reference.reachabilityFence(held);
        }
    }
}
