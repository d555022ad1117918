package handloom.ui.inspect;

import handloom.BadInputException;
import handloom.hand.Side;
import handloom.session.Snapshot;
import handloom.tracking.Guidance;
import handloom.tracking.HandCalibration;
import handloom.tracking.Inspection;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.Changes;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Throttle;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The current hand at the playhead, tracked again whenever someone looks and something that decides it has changed. */
public final class InspectorViewModel {
    private static final int MERGE_MS = 60;

    private final SessionViewModel document;
    private final Networks networks;
    private final LatestJob job;
    private final Throttle throttle;
    private final List<ObservableValue<Boolean>> viewers = new ArrayList<>();
    private final ObjectProperty<Optional<Report>> report = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty waiting = new SimpleStringProperty("");
    private @Nullable Question asked;

    /** An inspection, and what it is of. */
    record Report(int frame, Side side, Snapshot snapshot, Inspection inspection) {}

    /** All that an inspection depends on. */
    private record Question(
            int frame,
            Side side,
            List<Optional<TrackedHand>> around,
            Guidance guidance,
            TrackerSettings settings,
            HandCalibration calibration) {
        static Question of(Snapshot snapshot, int frame, Side side) {
            List<Optional<TrackedHand>> around = Stream.concat(
                            IntStream.rangeClosed(frame - 2, frame + 2)
                                    .mapToObj(at -> Optional.ofNullable(snapshot.hand(at, side))),
                            Stream.of(Optional.ofNullable(snapshot.hand(frame, side.other()))))
                    .toList();
            return new Question(
                    frame, side, around, snapshot.guidance(frame, side), snapshot.settings(), snapshot.calibration());
        }
    }

    public InspectorViewModel(SessionViewModel document, Networks networks) {
        this.document = document;
        this.networks = networks;
        job = new LatestJob(document.workers());
        throttle = new Throttle(document.workers(), MERGE_MS, this::inspect);
        Changes.on(
                this::request,
                document.timeline().playhead(),
                document.hand(),
                document.snapshot(),
                document.playback().playing());
    }

    /** Inspections are made only while one of these is true. */
    void viewedWhile(ObservableValue<Boolean> shown) {
        viewers.add(shown);
        shown.subscribe(_ -> request());
    }

    ReadOnlyObjectProperty<Optional<Report>> report() {
        return report;
    }

    /** Why the report is not that of the playhead; empty when it is. */
    StringProperty waiting() {
        return waiting;
    }

    private void request() {
        if (viewers.stream().anyMatch(ObservableValue::getValue)) {
            throttle.request();
        }
    }

    private void inspect() {
        Snapshot snapshot = document.snapshot().get();
        Question question =
                Question.of(snapshot, document.frame(), document.hand().get());
        if (document.playback().playing().get()) {
            job.cancel();
            asked = null;
            waiting.set("Pause to inspect");
        } else if (!question.equals(asked)) {
            asked = question;
            waiting.set("Recomputing…");
            job.submit(() -> answer(snapshot, question), delivery -> {
                if (question.equals(asked)) {
                    delivery.run();
                }
            });
        }
    }

    /** Gives what the window's thread is to do with the outcome. */
    private Runnable answer(Snapshot snapshot, Question question) {
        try {
            Inspection inspection = networks.with(
                    snapshot,
                    inspector -> inspector.inspect(
                            question.frame, question.side, question.guidance, question.calibration, snapshot::hand));
            return () -> {
                report.set(Optional.of(new Report(question.frame, question.side, snapshot, inspection)));
                waiting.set("");
            };
        } catch (BadInputException e) {
            return () -> {
                report.set(Optional.empty());
                waiting.set(Words.of(e));
            };
        }
    }
}
