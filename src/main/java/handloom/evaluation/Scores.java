package handloom.evaluation;

import java.util.List;

/**
 * How well some hands were tracked. Errors are over the tracked hands alone, so they mean little without {@link
 * #tracked}. A figure with nothing to measure is NaN.
 *
 * @param hands how many the truth has, a hand counting once a frame
 * @param tracked the share of those that were tracked
 * @param mkpeMm the mean keypoint position error (MEgATrack, section 5.3)
 * @param mkaMm the mean keypoint acceleration, in mm a frame squared
 * @param truthMkaMm the truth's own, over the same frames
 * @param auc the area under the PCK curve from 20 to 50 mm, out of 1
 * @param pck the share of keypoints within 0, 1, 2 and so on up to 50 mm
 */
public record Scores(
        int hands,
        double tracked,
        double mkpeMm,
        double mkaMm,
        double truthMkaMm,
        double auc,
        double aucFromZero,
        List<Double> pck) {}
