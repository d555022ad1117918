package handloom.calibration;

import java.util.List;
import java.util.Map;

/** The points of a board or hand that one picture shows, by their numbers. */
public record Sighting(Map<Integer, Match> points) {
    public static final Sighting NONE = new Sighting(Map.of());

    public boolean isEmpty() {
        return points.isEmpty();
    }

    public List<Match> matches() {
        return List.copyOf(points.values());
    }

    /** The mean distance in pixels between the points that both have; infinite if they share none. */
    double distancePx(Sighting other) {
        double sum = 0;
        int count = 0;
        for (Map.Entry<Integer, Match> own : points.entrySet()) {
            Match theirs = other.points.get(own.getKey());
            if (theirs != null) {
                sum += theirs.pixel().distance(own.getValue().pixel());
                count++;
            }
        }
        return count == 0 ? Double.POSITIVE_INFINITY : sum / count;
    }
}
