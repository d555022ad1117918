package handloom.ui.plots;

import handloom.session.Progress;
import handloom.ui.common.Changes;
import handloom.ui.common.Settings;
import handloom.ui.document.SessionViewModel;
import handloom.ui.evaluate.TruthViewModel;
import handloom.ui.inspect.Networks;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The plots under the timeline: which are chosen, and what they share. */
public final class PlotsViewModel {
    private static final Set<Measure> AT_FIRST = EnumSet.of(Measure.RESIDUAL, Measure.ACCELERATION);
    private static final int INDEX_KNUCKLE_FLEXION = 5;

    final SessionViewModel document;
    final Networks networks;
    final TruthViewModel truth;
    final ObservableValue<Boolean> shown;
    final IntegerProperty angle = new SimpleIntegerProperty(INDEX_KNUCKLE_FLEXION);
    final List<Plot> plots;

    public PlotsViewModel(
            SessionViewModel document,
            Networks networks,
            TruthViewModel truth,
            Settings settings,
            ObservableValue<Boolean> shown) {
        this.document = document;
        this.networks = networks;
        this.truth = truth;
        this.shown = shown;
        plots = Stream.of(Measure.values())
                .map(measure -> new Plot(measure, settings.flag(measure.id(), AT_FIRST.contains(measure)), this))
                .toList();
        Changes.on(
                () -> plots.forEach(Plot::refresh),
                shown,
                angle,
                truth.loaded(),
                document.snapshot(),
                document.hand(),
                document.progress().map(Progress::running),
                document.playback().playing(),
                document.timeline().window(),
                document.timeline().playhead());
        truth.find(() -> {});
    }

    Probe probe(Measure measure) {
        return new Probe(
                measure,
                measure == Measure.REPROJECTION ? document.hand().get() : null,
                measure == Measure.ANGLE ? angle.get() : 0,
                measure == Measure.ERROR
                        ? truth.loaded()
                                .get()
                                .map(TruthViewModel.Loaded::keypoints)
                                .orElse(null)
                        : null);
    }
}
