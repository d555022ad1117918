package handloom.ui.common;

import javafx.beans.Observable;
import javafx.beans.value.ObservableValue;

/** Listens to several things at once. */
public final class Changes {
    private Changes() {}

    /** Runs the action at every change. A plain invalidation listener would fall silent until the value is read. */
    public static void on(Runnable action, Observable... sources) {
        for (Observable source : sources) {
            if (source instanceof ObservableValue<?> value) {
                value.addListener((_, _, _) -> action.run());
            } else {
                source.addListener(_ -> action.run());
            }
        }
    }
}
