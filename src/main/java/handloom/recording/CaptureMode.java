package handloom.recording;

import java.util.Comparator;
import java.util.List;

/**
 * A size and rate that a camera offers, or that is wished of it.
 *
 * @param rate pictures a second; 0 where the camera does not say
 * @param compressed whether the camera sends JPEG, which lets several share one USB bus
 */
public record CaptureMode(int width, int height, double rate, boolean compressed) {
    /** Enough for the tracker, whose crops are small. */
    public static final CaptureMode USUAL = new CaptureMode(640, 480, 60, true);

    /** A wish that leaves the size to the calibration, or else to the usual one. */
    public static final CaptureMode AUTOMATIC = new CaptureMode(0, 0, USUAL.rate, true);

    public boolean hasSize() {
        return width > 0;
    }

    /** Of some modes, the nearest to this in size, then in rate; this one itself if there are none. */
    public CaptureMode nearest(List<CaptureMode> offered) {
        if (!hasSize()) {
            return new CaptureMode(USUAL.width, USUAL.height, rate, compressed).nearest(offered);
        }
        return offered.stream()
                .map(mode -> mode.rate > 0 ? mode : new CaptureMode(mode.width, mode.height, rate, mode.compressed))
                .min(Comparator.<CaptureMode>comparingInt(
                                mode -> Math.abs(mode.width - width) + Math.abs(mode.height - height))
                        .thenComparingDouble(mode -> Math.abs(mode.rate - rate))
                        .thenComparing(mode -> !mode.compressed))
                .orElse(this);
    }

    public String size() {
        return width + "x" + height;
    }

    @Override
    public String toString() {
        if (!hasSize()) {
            return "Automatic size";
        }
        return rate > 0 ? size() + " at " + Math.round(rate) + " Hz" : size();
    }
}
