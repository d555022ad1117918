package handloom.session;

import handloom.BadInputException;
import handloom.Daemons;
import handloom.hand.Side;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The thread that carries out actions in order and does all the saving. An action shows only once it is on disk. */
final class Editor implements AutoCloseable {
    private static final int UNDO_STEPS = 500;
    private static final int AUTOSAVE_MS = 500;

    private final Ledger ledger;
    private final Propagation propagation;
    private final SessionStore store;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("session-editing"));
    private final Future<?> autosave;
    private final Deque<UndoStep> undoSteps = new ConcurrentLinkedDeque<>();
    private final Deque<UndoStep> redoSteps = new ConcurrentLinkedDeque<>();

    Editor(Ledger ledger, Propagation propagation, SessionStore store) {
        this.ledger = ledger;
        this.propagation = propagation;
        this.store = store;
        autosave = thread.scheduleWithFixedDelay(this::autosave, AUTOSAVE_MS, AUTOSAVE_MS, TimeUnit.MILLISECONDS);
    }

    CompletableFuture<Void> edit(String name, List<Edit> add, List<Edit> remove) {
        return act(() -> {
            Snapshot before = ledger.snapshot();
            Stream.concat(add.stream(), remove.stream())
                    .forEach(edit -> EditCheck.inRecording(edit, before.rig(), before.frameCount()));
            EditsDraft draft = new EditsDraft(before.edits());
            remove.forEach(draft::remove);
            add.forEach(draft::add);
            Edits edits = draft.done();
            EditCheck.sparesApproved(before.edits(), edits, before.rig().size());
            add.forEach(edit -> EditCheck.supported(edit, before, edits));
            Stream.concat(add.stream(), remove.stream())
                    .findFirst()
                    .ifPresent(edit -> propagation.focus(edit.span().first()));
            record(name, new Revision(before, edits));
        });
    }

    CompletableFuture<Void> revise(String name, Consumer<Revision> change) {
        return act(() -> {
            Revision revision =
                    new Revision(ledger.snapshot(), ledger.snapshot().edits());
            change.accept(revision);
            record(name, revision);
        });
    }

    CompletableFuture<Void> select(String run) {
        return act(() -> enter(ledger.snapshot().ofRun(run).state(), _ -> FrameSet.EMPTY));
    }

    CompletableFuture<Void> undo() {
        return act(() -> travel(undoSteps, redoSteps));
    }

    CompletableFuture<Void> redo() {
        return act(() -> travel(redoSteps, undoSteps));
    }

    Optional<String> undoName() {
        return Optional.ofNullable(undoSteps.peekLast()).map(UndoStep::name);
    }

    Optional<String> redoName() {
        return Optional.ofNullable(redoSteps.peekLast()).map(UndoStep::name);
    }

    /** Completes after all actions asked for so far. */
    CompletableFuture<Void> drain() {
        return thread.isShutdown() ? CompletableFuture.completedFuture(null) : submit(() -> {});
    }

    CompletableFuture<Void> save() {
        return submit(() -> store.save(ledger.snapshot().state()));
    }

    private void record(String name, Revision revision) {
        State before = ledger.snapshot().state();
        if (revision.state().equals(before)) {
            return;
        }
        enter(revision.state(), revision::reach);
        undoSteps.add(new UndoStep(name, before, revision.reach(Side.LEFT), revision.reach(Side.RIGHT)));
        redoSteps.clear();
        if (undoSteps.size() > UNDO_STEPS) {
            undoSteps.remove();
        }
    }

    private void travel(Deque<UndoStep> from, Deque<UndoStep> to) {
        UndoStep step = from.peekLast();
        if (step != null) {
            State present = ledger.snapshot().state();
            enter(step.appliedTo(present), step::reach);
            from.removeLast();
            to.add(step.reversed(present));
        }
    }

    /** Saves a state and makes it the present one. The running pass goes on only if that leaves its job as it was. */
    private void enter(State state, Function<Side, FrameSet> reach) {
        Run old = ledger.snapshot().state().run();
        Run run = state.run();
        store.save(state);
        ledger.publish(state);
        boolean otherTracker = !run.name().equals(old.name()) || !run.settings().equals(old.settings());
        boolean newWork = !run.name().equals(old.name());
        boolean inTheWay = !run.calibration().equals(old.calibration());
        for (Side side : Side.values()) {
            newWork |= !run.pending(side).intersection(reach.apply(side)).isEmpty();
            inTheWay |= propagation.willEnter(side, reach.apply(side));
        }
        if (otherTracker || newWork || inTheWay) {
            propagation.preempt();
        }
        if (newWork) {
            propagation.start();
        }
    }

    private CompletableFuture<Void> act(Runnable action) {
        return submit(() -> {
            synchronized (ledger) {
                action.run();
            }
            ledger.changed();
        });
    }

    private CompletableFuture<Void> submit(Runnable task) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        try {
            thread.execute(() -> {
                try {
                    task.run();
                    done.complete(null);
                } catch (RuntimeException | Error e) {
                    done.completeExceptionally(e);
                }
            });
        } catch (RejectedExecutionException _) {
            done.completeExceptionally(new BadInputException("the session is closed"));
        }
        return done;
    }

    /** Tracks that cannot be saved stay in memory, and are tried again. */
    private void autosave() {
        try {
            store.save(ledger.snapshot().state());
        } catch (BadInputException e) {
            propagation.stop();
            ledger.notice("Tracking is paused. " + e.getMessage());
        }
    }

    @Override
    public void close() {
        if (thread.isShutdown()) {
            return;
        }
        autosave.cancel(false);
        try {
            Session.await(submit(() -> {
                try (store) {
                    store.save(ledger.snapshot().state());
                }
            }));
        } finally {
            thread.shutdown();
        }
    }
}
