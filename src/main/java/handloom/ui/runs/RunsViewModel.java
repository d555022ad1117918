package handloom.ui.runs;

import handloom.BadInputException;
import handloom.evaluation.Table;
import handloom.inference.ModelPack;
import handloom.session.Progress;
import handloom.session.RunDifference;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.Changes;
import handloom.ui.common.Commands;
import handloom.ui.common.LatestJob;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The runs of a session: which is active, which is shown beside it, and where those two differ most. */
public final class RunsViewModel {
    final SessionViewModel document;

    /** The name of the run to compare with; empty for none. */
    final StringProperty compared = new SimpleStringProperty("");

    /** The largest first. */
    final ObservableList<RunDifference> differences = FXCollections.observableArrayList();

    final IntegerProperty visited = new SimpleIntegerProperty(-1);

    private final ObjectProperty<Optional<Snapshot>> comparedRun = new SimpleObjectProperty<>(Optional.empty());
    private final LatestJob job;

    public RunsViewModel(SessionViewModel document) {
        this.document = document;
        job = new LatestJob(document.workers());
        document.snapshot().subscribe((before, now) -> {
            // Going over to the compared run, or to a new one, leaves the two side by side.
            boolean switched = !before.runName().equals(now.runName());
            if (switched
                    && (compared.get().equals(now.runName())
                            || !before.runNames().contains(now.runName()))) {
                compared.set(before.runName());
            }
            compare();
        });
        Changes.on(this::compare, compared, document.progress().map(Progress::running));
    }

    /** The session through the run that is shown beside the active one. */
    public ReadOnlyObjectProperty<Optional<Snapshot>> comparedRun() {
        return comparedRun;
    }

    public void addTo(Commands.Group group) {
        group.add("nextDifference", "Next difference of runs", () -> step(1))
                .keys("J")
                .enabledWhen(comparedRun.map(Optional::isPresent));
        group.add("previousDifference", "Previous difference", () -> step(-1))
                .keys("Shift+J")
                .enabledWhen(comparedRun.map(Optional::isPresent));
    }

    void select(String name) {
        document.follow(document.session().selectRun(name), "Showing run “" + name + "”");
    }

    void removeActive() {
        String name = document.snapshot().get().runName();
        document.follow(document.session().removeRun(name), "Removed run “" + name + "”; undo brings it back");
    }

    /** With no name, the run gets the first number that is free. */
    void add(String typed, Supplier<TrackerSettings> form) {
        List<String> taken = document.snapshot().get().runNames();
        String name = !typed.isBlank()
                ? typed.strip()
                : IntStream.iterate(2, i -> i + 1)
                        .mapToObj(i -> "run " + i)
                        .filter(free -> !taken.contains(free))
                        .findFirst()
                        .orElseThrow();
        checked(
                form,
                settings -> document.follow(document.session().addRun(name, settings), "Added run “" + name + "”"));
    }

    /** The selected frames, or else all. */
    void retrack(Supplier<TrackerSettings> form) {
        Span span = document.timeline()
                .selectedSpan()
                .orElse(new Span(0, document.timeline().frameCount() - 1));
        checked(
                form,
                settings -> document.follow(
                        document.session().retrack(span, settings), "Tracking " + span.description() + " again"));
    }

    void visit(int rank) {
        RunDifference place = differences.get(rank);
        visited.set(rank);
        document.hand().set(place.side());
        document.playback().goTo(place.frame());
        document.messages().say("Difference " + (rank + 1) + " of " + differences.size() + ": " + describe(place));
    }

    static String describe(RunDifference place) {
        return "frame " + place.frame() + ", " + place.side().label() + ", "
                + (Double.isFinite(place.distanceMm())
                        ? Table.number(place.distanceMm(), 1) + " mm"
                        : "in one run only");
    }

    /** A pack that does not load is refused before any track is given up for it. */
    private void checked(Supplier<TrackerSettings> form, Consumer<TrackerSettings> action) {
        try {
            TrackerSettings settings = form.get();
            document.workers()
                    .submit(
                            () -> {
                                ModelPack.load(settings.models()).close();
                                return settings;
                            },
                            action,
                            document.messages()::refuse);
        } catch (BadInputException e) {
            document.messages().refuse(e);
        }
    }

    private void step(int direction) {
        if (differences.isEmpty()) {
            document.messages()
                    .say(
                            document.progress().get().running()
                                    ? "The runs are compared once the tracker rests."
                                    : "The runs do not differ.");
        } else {
            visit(Math.floorMod(Math.max(direction > 0 ? -1 : 0, visited.get()) + direction, differences.size()));
        }
    }

    private void compare() {
        Snapshot active = document.snapshot().get();
        Optional<Snapshot> other = Optional.of(compared.get())
                .filter(name ->
                        !name.equals(active.runName()) && active.runNames().contains(name))
                .map(active::ofRun);
        comparedRun.set(other);
        job.cancel();
        if (other.isEmpty() || document.progress().get().running()) {
            show(List.of());
        } else {
            job.submit(() -> RunDifference.largest(active, other.get()), this::show);
        }
    }

    private void show(List<RunDifference> found) {
        if (!found.equals(differences)) {
            visited.set(-1);
            differences.setAll(found);
        }
    }
}
