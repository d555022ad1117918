package handloom.calibration;

import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * The normal equations of a bundle, in standard deviations. Each body is eliminated by its Schur complement, so the time
 * is linear in the bodies. Derivatives by poses are analytic; those through the lens are differences, so any lens works.
 */
final class BundleEquations {
    // A camera's unknowns are its pose, its delay, and then its lens.
    private static final int POSE = 6;
    private static final int DELAY = POSE;
    private static final int LENS = DELAY + 1;

    // An error of this many standard deviations counts half.
    private static final double CAUCHY = 4;

    private static final double DIFFERENCE = 1e-7;

    // Keeps still what nothing observes: the first camera's pose, and the turn of a body that is one point.
    private static final double ANCHOR = 1e-9;

    private record BodyBlock(DMatrixRMaj hessian, DMatrixRMaj gradient, DMatrixRMaj coupling) {}

    private record Reduced(DMatrixRMaj hessian, DMatrixRMaj gradient, List<DMatrixRMaj> bodyInverses) {}

    private final Bundle bundle;
    private final @Nullable LensModel model;
    private final double noisePx;
    private final int perCamera;
    private final DMatrixRMaj hessian;
    private final DMatrixRMaj gradient;
    private final List<BodyBlock> blocks = new ArrayList<>();

    // By camera, its intrinsics with each lens parameter nudged in turn.
    private final List<List<Intrinsics>> nudged = new ArrayList<>();

    BundleEquations(Bundle bundle, @Nullable LensModel model, double noisePx) {
        this.bundle = bundle;
        this.model = model;
        this.noisePx = noisePx;
        perCamera = LENS + (model == null ? 0 : model.size());
        int size = perCamera * bundle.cameras().size();
        hessian = new DMatrixRMaj(size, size);
        gradient = new DMatrixRMaj(size, 1);
        for (int camera = 0; camera < bundle.cameras().size(); camera++) {
            nudged.add(model == null ? List.of() : addLens(model, camera));
        }
        for (Bundle.Body body : bundle.bodies()) {
            BodyBlock block =
                    new BodyBlock(new DMatrixRMaj(POSE, POSE), new DMatrixRMaj(POSE, 1), new DMatrixRMaj(size, POSE));
            blocks.add(block);
            body.seen().forEach((camera, matches) -> {
                Rigid cameraFromBody =
                        bundle.cameras().get(camera).cameraFromWorld().times(body.worldFromBody());
                matches.forEach(match -> addMatch(camera, cameraFromBody, match, body, block));
            });
        }
    }

    /** Of any state of the same bundle, under the same loss. */
    double cost(Bundle state) {
        double cost = CAUCHY
                * CAUCHY
                * state.bodies().stream()
                        .flatMapToDouble(body -> state.misses(body)
                                .mapToDouble(miss -> Math.log1p(
                                        Math.pow(miss.errorPx() / (CAUCHY * noisePx * body.looseness()), 2))))
                        .sum();
        if (model != null) {
            for (Camera camera : state.cameras()) {
                cost += Arrays.stream(model.oddities(camera.intrinsics(), model.vector(camera.intrinsics())))
                        .map(oddity -> oddity * oddity)
                        .sum();
            }
        }
        return cost;
    }

    /** The bundle after one damped step; null where the equations have no solution. */
    @Nullable
    Bundle stepped(double damping) {
        Reduced reduced = reduced(damping);
        DMatrixRMaj step = new DMatrixRMaj(gradient.numRows, 1);
        if (!CommonOps_DDRM.solveSPD(reduced.hessian(), reduced.gradient(), step)) {
            return null;
        }
        CommonOps_DDRM.changeSign(step);
        List<Bundle.Body> bodies = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            DMatrixRMaj pull = blocks.get(i).gradient().copy();
            CommonOps_DDRM.multAddTransA(blocks.get(i).coupling(), step, pull);
            DMatrixRMaj bodyStep =
                    CommonOps_DDRM.mult(-1, reduced.bodyInverses().get(i), pull, null);
            Bundle.Body body = bundle.bodies().get(i);
            Map<Integer, List<Match>> seen = new TreeMap<>(body.seen());
            if (seen.size() > 1) {
                seen.replaceAll((camera, matches) -> matches.stream()
                        .map(match -> match.later(step.get(camera * perCamera + DELAY)))
                        .toList());
            }
            bodies.add(new Bundle.Body(
                    body.frame(), body.worldFromBody().times(motion(bodyStep.data, 0)), seen, body.looseness()));
        }
        return new Bundle(
                IntStream.range(0, bundle.cameras().size())
                        .mapToObj(camera -> stepped(camera, step.data))
                        .toList(),
                bodies);
    }

    /** By camera, the standard deviation of its focal length as a share of it. The lenses must be free. */
    double[] focalUncertainties() {
        DMatrixRMaj covariance = reduced(0).hessian();
        boolean determined = CommonOps_DDRM.invert(covariance);
        return IntStream.range(0, bundle.cameras().size())
                .mapToDouble(camera -> {
                    double variance = covariance.get(camera * perCamera + LENS, camera * perCamera + LENS);
                    return determined && variance > 0
                            ? Math.sqrt(variance)
                                    / bundle.cameras().get(camera).intrinsics().fx()
                            : Double.POSITIVE_INFINITY;
                })
                .toArray();
    }

    private Camera stepped(int index, double[] step) {
        Camera camera = bundle.cameras().get(index);
        Intrinsics intrinsics = camera.intrinsics();
        if (model != null) {
            double[] vector = model.vector(intrinsics);
            Arrays.setAll(vector, i -> vector[i] + step[index * perCamera + LENS + i]);
            intrinsics = model.intrinsics(intrinsics, vector);
        }
        return new Camera(
                camera.name(), intrinsics, motion(step, index * perCamera).times(camera.cameraFromWorld()));
    }

    private static Rigid motion(double[] step, int at) {
        return new Rigid(
                Rotation.ofVector(new Vec3(step[at], step[at + 1], step[at + 2])),
                new Vec3(step[at + 3], step[at + 4], step[at + 5]));
    }

    private Reduced reduced(double damping) {
        Reduced reduced = new Reduced(damped(hessian, damping), gradient.copy(), new ArrayList<>());
        DMatrixRMaj absorbed = new DMatrixRMaj(gradient.numRows, POSE);
        for (BodyBlock block : blocks) {
            DMatrixRMaj inverse = damped(block.hessian(), damping);
            CommonOps_DDRM.invert(inverse);
            reduced.bodyInverses().add(inverse);
            CommonOps_DDRM.mult(-1, block.coupling(), inverse, absorbed);
            CommonOps_DDRM.multAddTransB(absorbed, block.coupling(), reduced.hessian());
            CommonOps_DDRM.multAdd(absorbed, block.gradient(), reduced.gradient());
        }
        return reduced;
    }

    private static DMatrixRMaj damped(DMatrixRMaj matrix, double damping) {
        DMatrixRMaj damped = matrix.copy();
        for (int i = 0; i < matrix.numRows; i++) {
            damped.add(i, i, damping * matrix.get(i, i) + ANCHOR);
        }
        return damped;
    }

    /** Adds what is known of lenses in general, and returns this one with each parameter nudged. */
    private List<Intrinsics> addLens(LensModel lenses, int camera) {
        Intrinsics intrinsics = bundle.cameras().get(camera).intrinsics();
        double[] oddities = lenses.oddities(intrinsics, lenses.vector(intrinsics));
        double[][] rows = new double[oddities.length][perCamera];
        List<Intrinsics> variants = new ArrayList<>();
        for (int parameter = 0; parameter < lenses.size(); parameter++) {
            double[] vector = lenses.vector(intrinsics);
            vector[parameter] += DIFFERENCE;
            variants.add(lenses.intrinsics(intrinsics, vector));
            double[] changed = lenses.oddities(intrinsics, vector);
            for (int i = 0; i < oddities.length; i++) {
                rows[i][LENS + parameter] = (changed[i] - oddities[i]) / DIFFERENCE;
            }
        }
        for (int i = 0; i < oddities.length; i++) {
            accumulate(hessian, camera * perCamera, camera * perCamera, rows[i], rows[i], 1);
            accumulate(gradient, camera * perCamera, 0, rows[i], new double[] {oddities[i]}, 1);
        }
        return variants;
    }

    private void addMatch(int camera, Rigid cameraFromBody, Match match, Bundle.Body body, BodyBlock block) {
        Intrinsics intrinsics = bundle.cameras().get(camera).intrinsics();
        Vec3 point = cameraFromBody.apply(match.point());
        Vec2 pixel = intrinsics.project(point);
        if (pixel == null) {
            return;
        }
        double nudge = DIFFERENCE * point.norm();
        Vec2 byX = slope(intrinsics.project(point.plus(Vec3.X.times(nudge))), pixel, nudge);
        Vec2 byY = slope(intrinsics.project(point.plus(Vec3.Y.times(nudge))), pixel, nudge);
        Vec2 byZ = slope(intrinsics.project(point.plus(Vec3.Z.times(nudge))), pixel, nudge);
        Vec3[] byPoint = {new Vec3(byX.x(), byY.x(), byZ.x()), new Vec3(byX.y(), byY.y(), byZ.y())};
        double[][] byCamera = new double[2][perCamera];
        for (int i = 0; i < perCamera - LENS; i++) {
            Vec2 byLens = slope(nudged.get(camera).get(i).project(point), pixel, DIFFERENCE);
            byCamera[0][LENS + i] = byLens.x();
            byCamera[1][LENS + i] = byLens.y();
        }
        Vec2 error = pixel.minus(match.pixel());
        double weight = 1 / (Math.pow(noisePx * body.looseness(), 2) + Math.pow(error.norm() / CAUCHY, 2));
        int at = camera * perCamera;
        for (int axis = 0; axis < 2; axis++) {
            double[] residual = {axis == 0 ? error.x() : error.y()};
            double[] byBody = new double[POSE];
            setMotionRow(
                    byBody, match.point(), cameraFromBody.rotation().inverse().apply(byPoint[axis]));
            if (camera > 0) {
                setMotionRow(byCamera[axis], point, byPoint[axis]);
                byCamera[axis][DELAY] = body.seen().size() == 1
                        ? 0
                        : axis == 0 ? -match.velocity().x() : -match.velocity().y();
            }
            accumulate(hessian, at, at, byCamera[axis], byCamera[axis], weight);
            accumulate(gradient, at, 0, byCamera[axis], residual, weight);
            accumulate(block.coupling(), at, 0, byCamera[axis], byBody, weight);
            accumulate(block.hessian(), 0, 0, byBody, byBody, weight);
            accumulate(block.gradient(), 0, 0, byBody, residual, weight);
        }
    }

    private static Vec2 slope(@Nullable Vec2 moved, Vec2 pixel, double nudge) {
        return moved == null ? new Vec2(0, 0) : moved.minus(pixel).times(1 / nudge);
    }

    /** The derivatives by a small turn and shift of a point, from those by the point. */
    private static void setMotionRow(double[] row, Vec3 point, Vec3 byPoint) {
        Vec3 byTurn = point.cross(byPoint);
        System.arraycopy(
                new double[] {byTurn.x(), byTurn.y(), byTurn.z(), byPoint.x(), byPoint.y(), byPoint.z()},
                0,
                row,
                0,
                POSE);
    }

    private static void accumulate(
            DMatrixRMaj matrix, int row, int column, double[] left, double[] right, double weight) {
        for (int i = 0; i < left.length; i++) {
            int start = (row + i) * matrix.numCols + column;
            for (int j = 0; j < right.length; j++) {
                matrix.data[start + j] += weight * left[i] * right[j];
            }
        }
    }
}
