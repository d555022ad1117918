package handloom.calibration;

import handloom.geometry.Camera;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Where the pictures for a calibration come from: a recording, or running cameras. */
public interface Supply extends AutoCloseable {
    /** Hears of each exposure that was looked at. Its pictures last only as long as the call. */
    interface Listener {
        void looked(Exposure exposure, Moment moment, double shareDone);
    }

    List<Camera> cameras();

    double framesPerSecond();

    /** Adds exposures to a survey until they run out or it is stopped. */
    void feed(Survey survey, Listener listener, BooleanSupplier stopped);

    /** An earlier exposure; it has no pictures if they are not kept. */
    Exposure again(int frame);

    @Override
    void close();
}
