package handloom.evaluation;

import java.util.ArrayList;
import java.util.List;

/** Adds up {@link Scores}, one hand at a time. */
final class Tally {
    static final int PCK_LIMIT_MM = 50;
    private static final int AUC_START_MM = 20;

    private final long[] byMillimetre = new long[PCK_LIMIT_MM + 2];
    private int hands;
    private int trackedHands;
    private long points;
    private long accelerations;
    private double errorSum;
    private double areaSum;
    private double areaFromZeroSum;
    private double accelerationSum;
    private double truthAccelerationSum;

    void addHand(boolean tracked) {
        hands++;
        trackedHands += tracked ? 1 : 0;
    }

    void addError(double errorMm) {
        points++;
        errorSum += errorMm;
        byMillimetre[(int) Math.min(PCK_LIMIT_MM + 1, Math.ceil(errorMm))]++;
        // A keypoint counts as correct at every threshold above its error, so its part of the area is exact.
        double correctMm = Math.max(0, PCK_LIMIT_MM - errorMm);
        areaSum += Math.min(1, correctMm / (PCK_LIMIT_MM - AUC_START_MM));
        areaFromZeroSum += correctMm / PCK_LIMIT_MM;
    }

    void addAcceleration(double trackedMm, double truthMm) {
        accelerations++;
        accelerationSum += trackedMm;
        truthAccelerationSum += truthMm;
    }

    Scores scores() {
        List<Double> pck = new ArrayList<>();
        long within = 0;
        for (int threshold = 0; threshold <= PCK_LIMIT_MM; threshold++) {
            within += byMillimetre[threshold];
            pck.add((double) within / points);
        }
        return new Scores(
                hands,
                (double) trackedHands / hands,
                errorSum / points,
                accelerationSum / accelerations,
                truthAccelerationSum / accelerations,
                areaSum / points,
                areaFromZeroSum / points,
                List.copyOf(pck));
    }
}
