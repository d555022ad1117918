package handloom.calibration;

import handloom.formats.text.Names;
import handloom.geometry.BrownLens;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Smooth;
import java.nio.file.Path;
import java.util.Arrays;

/** A family of lenses as a vector to be fitted: fx, fy, cx, cy, then the distortion in OpenCV's order. */
public enum LensModel {
    /** Brown's k1, k2, p1, p2, k3. */
    PINHOLE(0.3, 0.15, 0.003, 0.003, 0.05),
    /** The same without k3, as Kalibr has it. */
    RADTAN(0.3, 0.15, 0.003, 0.003),
    /** Kannala and Brandt's k1 to k4. */
    FISHEYE(0.1, 0.03, 0.01, 0.003);

    private static final int MATRIX = 4;

    // How far real cameras stray: the pixels' aspect, and the centre as a share of the picture's diagonal.
    private static final double ASPECT_SPREAD = 0.005;
    private static final double CENTRE_SPREAD = 0.02;

    // Where no board has been, the radius must still grow with the angle, or the picture's rim would have no rays.
    private static final double FLATTEST = 0.3;
    private static final double FOLD_WEIGHT = 20;
    private static final double WIDEST_FISHEYE = Math.toRadians(100);
    private static final double WIDEST_PINHOLE_RIMS = 1.6;
    private static final int FOLD_SAMPLES = 24;

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final double[] distortionSpreads;

    LensModel(double... distortionSpreads) {
        this.distortionSpreads = distortionSpreads;
    }

    /** This model, or the nearest one that a calibration file of that name can hold. */
    public LensModel storableIn(Path file) {
        return this == PINHOLE && Names.ending(file).matches("ya?ml") ? RADTAN : this;
    }

    int size() {
        return MATRIX + distortionSpreads.length;
    }

    /** Centred and without distortion. */
    Intrinsics plain(Intrinsics size, double focalPx) {
        return intrinsics(
                size,
                Arrays.copyOf(
                        new double[] {focalPx, focalPx, (size.width() - 1) / 2.0, (size.height() - 1) / 2.0}, size()));
    }

    Intrinsics intrinsics(Intrinsics size, double[] vector) {
        double[] distortion = Arrays.copyOfRange(vector, MATRIX, size());
        return new Intrinsics(
                size.width(),
                size.height(),
                vector[0],
                vector[1],
                vector[2],
                vector[3],
                this != FISHEYE ? new BrownLens(distortion) : new KannalaBrandtLens(distortion));
    }

    /** The inverse of {@link #intrinsics}. */
    double[] vector(Intrinsics fitted) {
        double[] vector = Arrays.copyOf(new double[] {fitted.fx(), fitted.fy(), fitted.cx(), fitted.cy()}, size());
        double[] distortion = this != FISHEYE
                ? ((BrownLens) fitted.lens()).coefficients()
                : ((KannalaBrandtLens) fitted.lens()).coefficients();
        Arrays.setAll(vector, i -> i < MATRIX ? vector[i] : distortion[i - MATRIX]);
        return vector;
    }

    /**
     * How unusual a lens is, in standard deviations. Good views outweigh this; it holds what they leave open. The focal
     * length is not among them, so its uncertainty tells whether the views suffice.
     */
    double[] oddities(Intrinsics size, double[] vector) {
        double diagonal = Math.hypot(size.width(), size.height());
        double[] oddities = Arrays.copyOf(folds(size, vector), FOLD_SAMPLES + size());

        oddities[FOLD_SAMPLES + 1] = (vector[1] / vector[0] - 1) / ASPECT_SPREAD;
        oddities[FOLD_SAMPLES + 2] = (vector[2] - (size.width() - 1) / 2.0) / (CENTRE_SPREAD * diagonal);
        oddities[FOLD_SAMPLES + 3] = (vector[3] - (size.height() - 1) / 2.0) / (CENTRE_SPREAD * diagonal);
        for (int i = MATRIX; i < size(); i++) {
            oddities[FOLD_SAMPLES + i] = vector[i] / distortionSpreads[i - MATRIX];
        }
        return oddities;
    }

    /** By how much the distorted radius rises too slowly, at steps out to the picture's farthest corner. */
    private double[] folds(Intrinsics size, double[] v) {
        double rim =
                Math.hypot(Math.max(v[2], size.width() - v[2]) / v[0], Math.max(v[3], size.height() - v[3]) / v[1]);
        double[] radial = this != FISHEYE
                ? new double[] {v[4], v[5], this == PINHOLE ? v[8] : 0}
                : Arrays.copyOfRange(v, MATRIX, size());
        double step = (this != FISHEYE ? WIDEST_PINHOLE_RIMS * rim : WIDEST_FISHEYE) / FOLD_SAMPLES;
        double[] folds = new double[FOLD_SAMPLES];
        double radius = 0;
        for (int i = 0; i < FOLD_SAMPLES; i++) {
            double slope = 1;
            for (int k = 0; k < radial.length; k++) {
                slope += (2 * k + 3) * radial[k] * Math.pow((i + 1) * step, 2 * k + 2);
            }
            folds[i] = FOLD_WEIGHT * Math.max(0, FLATTEST - slope) * Smooth.step(1.1 * rim, rim, radius);
            radius += Math.max(FLATTEST, slope) * step;
        }
        return folds;
    }
}
