package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.formats.text.TextFiles;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Solved cameras, and how well they explain what was seen.
 *
 * @param notices one-line remarks for the user
 */
public record RigSolution(List<CameraFit> fits, List<String> notices) {
    // An outlier misses by this many standard deviations, and by at least a pixel.
    private static final double OUTLIER_SIGMAS = 6;
    private static final double OUTLIER_PX = 1;

    /**
     * One camera's part.
     *
     * @param rmsPx over the points that are not outliers
     */
    public record CameraFit(Camera camera, double rmsPx, PictureCoverage coverage, List<ViewFit> views) {
        public int points() {
            return views.stream().mapToInt(ViewFit::points).sum();
        }

        public List<ViewFit> worstFirst() {
            return views.stream()
                    .sorted(Comparator.comparingDouble(ViewFit::rmsPx).reversed())
                    .toList();
        }

        public int outliers() {
            return views.stream().mapToInt(view -> view.outliers().size()).sum();
        }
    }

    /**
     * One picture's part.
     *
     * @param rmsPx over all its points, so that a bad picture stands out
     */
    public record ViewFit(int frame, double rmsPx, int points, List<Vec2> outliers) {}

    static RigSolution of(List<Camera> cameras, List<Bundle.Miss> misses, double noisePx) {
        double limitPx = Math.max(OUTLIER_PX, OUTLIER_SIGMAS * noisePx);
        Map<Integer, List<Bundle.Miss>> byCamera = misses.stream().collect(Collectors.groupingBy(Bundle.Miss::camera));
        return new RigSolution(
                IntStream.range(0, cameras.size())
                        .mapToObj(index -> fit(cameras.get(index), byCamera.getOrDefault(index, List.of()), limitPx))
                        .toList(),
                List.of());
    }

    static RigSolution of(Bundle bundle) {
        return of(bundle.cameras(), bundle.misses().toList(), bundle.noisePx());
    }

    private static CameraFit fit(Camera camera, List<Bundle.Miss> misses, double limitPx) {
        List<Bundle.Miss> inliers =
                misses.stream().filter(miss -> miss.errorPx() <= limitPx).toList();
        List<ViewFit> views = new ArrayList<>();
        misses.stream()
                .collect(Collectors.groupingBy(Bundle.Miss::frame, TreeMap::new, Collectors.toList()))
                .forEach((frame, seen) -> views.add(new ViewFit(
                        frame,
                        Samples.rms(seen.stream().mapToDouble(Bundle.Miss::errorPx)),
                        seen.size(),
                        seen.stream()
                                .filter(miss -> miss.errorPx() > limitPx)
                                .map(Bundle.Miss::pixel)
                                .toList())));
        return new CameraFit(
                camera,
                Samples.rms(inliers.stream().mapToDouble(Bundle.Miss::errorPx)),
                PictureCoverage.of(camera.intrinsics(), inliers.stream().map(Bundle.Miss::pixel)),
                List.copyOf(views));
    }

    public List<Camera> cameras() {
        return fits.stream().map(CameraFit::camera).toList();
    }

    /** Over all cameras' points that are not outliers. */
    public double rmsPx() {
        double squares = fits.stream()
                .mapToDouble(fit -> fit.rmsPx() * fit.rmsPx() * (fit.points() - fit.outliers()))
                .sum();
        return Math.sqrt(squares
                / fits.stream().mapToInt(fit -> fit.points() - fit.outliers()).sum());
    }

    /** Refuses a name that {@link #write} would refuse, so that no work is done in vain. */
    public static void checkWritable(Path file) {
        if (!Names.ending(file).matches("toml|ya?ml")) {
            throw new BadInputException(file, "a calibration's name ends in .toml (anipose) or .yaml (Kalibr)");
        }
        if (Files.isDirectory(file)) {
            throw new BadInputException(file, "is a folder");
        }
    }

    /** A file that is there already is kept under another name, since it may have cameras that this one lacks. */
    public void write(Path file) {
        try {
            if (Files.isRegularFile(file)) {
                Files.copy(
                        file,
                        IntStream.iterate(1, n -> n + 1)
                                .mapToObj(n -> file.resolveSibling(file.getFileName() + "." + n + ".bak"))
                                .filter(copy -> !Files.exists(copy))
                                .findFirst()
                                .orElseThrow());
            }
        } catch (IOException e) {
            throw TextFiles.failure(file, e);
        }
        Calibrations.write(Rig.fixed(cameras()), file);
    }

    RigSolution with(List<String> newNotices) {
        return new RigSolution(fits, List.copyOf(newNotices));
    }

    /**
     * Refuses a solution in which a camera errs by more than an angle, or has many outliers.
     *
     * @param advice the likely causes
     */
    RigSolution checked(double maxRadians, String advice) {
        for (CameraFit fit : fits) {
            if (!(fit.rmsPx() <= maxRadians * fit.camera().intrinsics().fx()) || 3 * fit.outliers() > fit.points()) {
                throw new BadInputException(String.format(
                        Locale.ROOT,
                        "no solution fits %s (error %.1f px, %d of %d points are outliers): %s",
                        fit.camera().name(),
                        fit.rmsPx(),
                        fit.outliers(),
                        fit.points(),
                        advice));
            }
        }
        return this;
    }
}
