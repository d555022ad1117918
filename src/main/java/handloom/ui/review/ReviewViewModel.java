package handloom.ui.review;

import handloom.hand.Side;
import handloom.session.Doubt;
import handloom.session.Edit;
import handloom.session.FrameSet;
import handloom.session.Progress;
import handloom.session.ReviewQueue;
import handloom.session.Snapshot;
import handloom.ui.common.Changes;
import handloom.ui.common.Commands;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Throttle;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The queue of doubtful spans, the way through it, and approval. The hands' lanes are the timeline's first two. */
public final class ReviewViewModel {
    private static final int OVERVIEW_MS = 150;

    /** Ranking reads every frame, so it is done seldom while the tracker needs the processor. */
    private static final int RANKING_MS = 3000;

    private final SessionViewModel document;
    private final LatestJob surveying;
    private final LatestJob ranking;
    private final ObjectProperty<Overview> overview = new SimpleObjectProperty<>(Overview.EMPTY);
    private final ObjectProperty<List<Doubt>> doubts = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Optional<Doubt>> visited = new SimpleObjectProperty<>(Optional.empty());
    private int visitedRank;

    public ReviewViewModel(SessionViewModel document) {
        this.document = document;
        surveying = new LatestJob(document.workers());
        ranking = new LatestJob(document.workers());
        Throttle survey = new Throttle(document.workers(), OVERVIEW_MS, this::survey);
        Throttle rank = new Throttle(document.workers(), RANKING_MS, this::rank);
        Runnable update = () -> {
            if (document.progress().get().running()) {
                survey.request();
                rank.request();
            } else {
                survey();
                rank();
            }
        };
        Changes.on(update, document.snapshot(), document.progress().map(Progress::running));
        Changes.on(document.timeline()::redraw, overview, doubts, document.hand());
        update.run();
    }

    public ReadOnlyObjectProperty<Overview> overview() {
        return overview;
    }

    /** The worst first. */
    public ReadOnlyObjectProperty<List<Doubt>> doubts() {
        return doubts;
    }

    ReadOnlyObjectProperty<Optional<Doubt>> visited() {
        return visited;
    }

    /** What to say while the queue is empty. */
    String advice() {
        if (overview.get().nothingTracked() || document.snapshot().get().pendingFrames() > 0) {
            return "Where the tracker is unsure, the spans are listed here, worst first.";
        }
        return overview.get().approvedShare() < 1
                ? "Nothing is doubtful. Play it through, then select all frames and approve."
                : "All is approved, and ready to export.";
    }

    public void addCommands(Commands commands) {
        Commands.Group go = commands.group(Commands.Heading.GO);
        go.add("nextDoubt", "Next doubtful span", () -> step(1)).keys("G");
        go.add("previousDoubt", "Previous doubtful span", () -> step(-1)).keys("Shift+G");
        Commands.Group approval = commands.group(Commands.Heading.EDIT);
        approval.add("approve", "Approve span or selection", this::approve).keys("A");
        approval.add("reopen", "Reopen span or selection", this::reopen).keys("Shift+A");
    }

    /** Selects the span in its hand's lane, and shows its worst frame. */
    void visit(Doubt doubt) {
        visited.set(Optional.of(doubt));
        visitedRank = doubts.get().indexOf(doubt);
        int lane = doubt.side().ordinal();
        document.hand().set(doubt.side());
        document.timeline().select(doubt.span().first(), doubt.span().last(), lane, lane);
        document.playback().goTo(doubt.worstFrame());
        document.messages()
                .say("Doubt %d of %d: %s"
                        .formatted(
                                visitedRank + 1,
                                doubts.get().size(),
                                doubt.reason().description()));
    }

    /** A span that was settled leaves the queue, and the one that moved up into its place is next. */
    private void step(int direction) {
        Snapshot snapshot = document.snapshot().get();
        List<Doubt> queue = doubts.get();
        int rank = visited.get().map(this::rankOf).orElse(-1);
        int next = rank >= 0 ? rank + direction : visitedRank + Math.min(0, direction);
        // The ranking may lag behind an approval that was made a moment ago.
        IntStream.range(0, queue.size())
                .mapToObj(skipped -> queue.get(Math.floorMod(next + skipped * direction, queue.size())))
                .filter(doubt -> !snapshot.edits().approved(doubt.side()).contains(doubt.worstFrame()))
                .findFirst()
                .ifPresentOrElse(this::visit, () -> document.messages().say("Nothing is doubtful."));
    }

    int rankOf(Doubt doubt) {
        List<Doubt> queue = doubts.get();
        return IntStream.range(0, queue.size())
                .filter(i -> queue.get(i).side() == doubt.side()
                        && FrameSet.of(queue.get(i).span()).overlaps(doubt.span()))
                .findFirst()
                .orElse(-1);
    }

    FrameSet doubtful(Side side) {
        return FrameSet.of(doubts.get().stream()
                .filter(doubt -> doubt.side() == side)
                .map(Doubt::span)
                .toList());
    }

    /**
     * The selection, or else the current hand's doubtful span at the playhead, or its tracked one up to any doubt. Each
     * leaves out frames that wait for the tracker, whose hands are about to be replaced.
     */
    void approve() {
        Side hand = document.hand().get();
        Snapshot snapshot = document.snapshot().get();
        FrameSet doubtful = doubtful(hand);
        FrameSet sure = snapshot.trackedFrames(hand).minus(doubtful);
        change(
                (doubtful.contains(document.frame()) ? doubtful : sure).minus(snapshot.pending(hand)),
                snapshot::pending,
                "approve",
                "Approved",
                marks -> document.session().apply("Approve", marks, List.of()));
    }

    private void reopen() {
        FrameSet approved =
                document.snapshot().get().edits().approved(document.hand().get());
        change(
                approved,
                _ -> FrameSet.EMPTY,
                "reopen",
                "Reopened",
                marks -> document.session().apply("Reopen", List.of(), marks));
    }

    private void change(
            FrameSet spans,
            Function<Side, FrameSet> waiting,
            String verb,
            String done,
            Function<List<Edit.Approved>, CompletableFuture<Void>> action) {
        List<Edit.Approved> asked = document.timeline()
                .selection()
                .get()
                .map(selection -> Stream.of(Side.values())
                        .filter(side -> selection.hasLane(side.ordinal()))
                        .map(side -> new Edit.Approved(side, selection.span())))
                .orElseGet(() -> Stream.ofNullable(spans.spanAt(document.frame()))
                        .map(span -> new Edit.Approved(document.hand().get(), span)))
                .toList();
        List<Edit.Approved> marks = asked.stream()
                .flatMap(mark -> FrameSet.of(mark.span()).minus(waiting.apply(mark.side())).spans().stream()
                        .map(span -> new Edit.Approved(mark.side(), span)))
                .toList();
        if (marks.isEmpty()) {
            document.messages()
                    .say("Nothing to " + verb + " here: "
                            + (asked.isEmpty()
                                    ? "drag over frames in the timeline first."
                                    : "these frames still wait for the tracker."));
            return;
        }
        String hands = asked.size() == 1 ? "the " + asked.getFirst().side().label() + " hand" : "both hands";
        document.follow(
                action.apply(marks),
                done + " " + hands + " in " + asked.getFirst().span().description()
                        + (marks.equals(asked) ? "" : ", but for frames that still wait for the tracker"));
        document.timeline().clearSelection();
    }

    private void survey() {
        Snapshot snapshot = document.snapshot().get();
        Overview last = overview.get();
        surveying.submit(() -> last.at(snapshot), overview::set);
    }

    private void rank() {
        Snapshot snapshot = document.snapshot().get();
        ranking.submit(() -> ReviewQueue.of(snapshot).spans(), doubts::set);
    }
}
