package handloom.live;

import handloom.geometry.Camera;
import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import java.util.List;
import java.util.Map;

/**
 * A shot and the hands in it.
 *
 * @param cameras those that the tracker can look through, in millimetres
 */
public record TrackedShot(Shot shot, Map<Side, TrackedHand> hands, HandCalibration calibration, List<Camera> cameras) {}
