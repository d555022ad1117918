package handloom.recording;

import handloom.image.View;
import java.util.List;

/** The views of a frame, whose pixels may be overwritten once the loan is closed. */
public record Loan(List<View> views, Runnable handBack) implements AutoCloseable {

    @Override
    public void close() {
        handBack.run();
    }
}
