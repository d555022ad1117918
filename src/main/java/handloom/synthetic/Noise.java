package handloom.synthetic;

import java.util.Random;

/** Smooth value noise from -1 to 1, with features about one unit wide. It repeats every 32 units. */
public final class Noise {
    private static final float[] LATTICE = new float[32 * 32 * 32];

    static {
        Random random = new Random(1);
        for (int i = 0; i < LATTICE.length; i++) {
            LATTICE[i] = 2 * random.nextFloat() - 1;
        }
    }

    private Noise() {}

    public static double at(double x, double y, double z) {
        int ix = (int) Math.floor(x);
        int iy = (int) Math.floor(y);
        int iz = (int) Math.floor(z);
        double u = ease(x - ix);
        double v = ease(y - iy);
        double near = mix(along(ix, iy, iz, u), along(ix, iy + 1, iz, u), v);
        double far = mix(along(ix, iy, iz + 1, u), along(ix, iy + 1, iz + 1, u), v);
        return mix(near, far, ease(z - iz));
    }

    private static double along(int x, int y, int z, double share) {
        int row = ((z & 31) << 10) + ((y & 31) << 5);
        return mix(LATTICE[row + (x & 31)], LATTICE[row + ((x + 1) & 31)], share);
    }

    private static double ease(double share) {
        return share * share * (3 - 2 * share);
    }

    private static double mix(double a, double b, double share) {
        return a + share * (b - a);
    }
}
