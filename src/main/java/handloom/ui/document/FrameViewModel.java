package handloom.ui.document;

import handloom.BadInputException;
import handloom.geometry.Rig;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.Scratch;
import handloom.session.Edit;
import handloom.session.Label;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.ViewportModel;
import handloom.ui.common.Changes;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Picture;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The frame on screen. It follows the playhead as fast as pictures come, and never shows labels of another frame. */
public final class FrameViewModel {
    private final SessionViewModel document;
    private final CameraGridViewModel grid;
    private final DisplayOptions options;
    private final LatestJob decoding;
    private final LatestJob labelling;
    private final ObjectProperty<Shown> shown;
    private final ObservableValue<HandsInRig> hands;
    private final ObjectProperty<Optional<Edit.Pin>> draftPin = new SimpleObjectProperty<>(Optional.empty());

    private final List<Picture.Series> series = Picture.Series.forEachCamera();

    // By camera, where a picture is turned into colours on its way there.
    private final List<Scratch> colours = Scratch.several(Rig.MAX_CAMERAS);

    /** All that is drawn over the pictures of a frame. */
    public record Shown(int frame, HandsInRig hands, List<Label> labels, List<Edit> edits, Optional<Edit.Pin> draft) {}

    private record Decoded(List<Optional<Picture>> pictures, Shown shown) {}

    public FrameViewModel(SessionViewModel document, CameraGridViewModel grid, DisplayOptions options) {
        this.document = document;
        this.grid = grid;
        this.options = options;
        decoding = new LatestJob(document.workers());
        labelling = new LatestJob(document.workers());
        shown = new SimpleObjectProperty<>(new Shown(
                document.frame(),
                new HandsInRig(List.of(), List.of(), Map.of()),
                List.of(),
                List.of(),
                Optional.empty()));
        hands = shown.map(Shown::hands);
        Changes.on(this::decode, document.timeline().playhead(), options.lift());
        Changes.on(this::relabel, document.snapshot(), draftPin);
        Changes.on(this::follow, shown, options.follow(), document.hand(), grid.dragging());
        Changes.on(grid::redraw, shown);
        decode();
    }

    public ReadOnlyObjectProperty<Shown> shown() {
        return shown;
    }

    public ObservableValue<HandsInRig> hands() {
        return hands;
    }

    /** A keypoint that is being dragged: the hand is shown as if it were pinned. */
    public ObjectProperty<Optional<Edit.Pin>> draftPin() {
        return draftPin;
    }

    public Optional<Label> label(int camera, Side side) {
        return shown.get().labels().stream()
                .filter(label -> label.camera() == camera && label.side() == side)
                .findFirst();
    }

    private void decode() {
        int frame = document.frame();
        boolean lift = options.lift().get();
        Snapshot before = document.snapshot().get();
        decoding.submit(() -> new Decoded(pictures(frame, lift), label(before, frame, Optional.empty())), decoded -> {
            labelling.cancel();
            for (ViewportModel view : grid.views()) {
                view.show(decoded.pictures().get(view.index()));
                view.remark().set(view.picture().get().isPresent() ? "" : "no picture");
            }
            shown.set(decoded.shown());
            if (!before.equals(document.snapshot().get())) {
                relabel();
            }
        });
    }

    /** Not as a parallel stream, which would queue behind the tracker's work. */
    private List<Optional<Picture>> pictures(int frame, boolean lift) {
        List<CompletableFuture<Optional<Picture>>> pictures = IntStream.range(
                        0, grid.views().size())
                .mapToObj(camera -> CompletableFuture.supplyAsync(
                        () -> picture(frame, camera, lift), document.workers().background()))
                .toList();
        return pictures.stream().map(Session::await).toList();
    }

    /** One camera's broken picture leaves the others to be seen. */
    private Optional<Picture> picture(int frame, int camera, boolean lift) {
        try {
            return Optional.ofNullable(document.session().recording().image(frame, camera, colours.get(camera)))
                    .map(image -> series.get(camera).next(image, lift));
        } catch (BadInputException e) {
            document.workers()
                    .window()
                    .execute(() -> document.workers().failures().accept(e));
            return Optional.empty();
        }
    }

    private void relabel() {
        int frame = shown.get().frame();
        Snapshot snapshot = document.snapshot().get();
        Optional<Edit.Pin> draft = draftPin.get().filter(pin -> pin.frame() == frame);
        labelling.submit(() -> label(snapshot, frame, draft), labelled -> {
            if (!labelled.equals(shown.get())) {
                shown.set(labelled);
            }
        });
    }

    private static Shown label(Snapshot snapshot, int frame, Optional<Edit.Pin> draft) {
        List<Edit> edits = snapshot.edits().at(frame);
        List<Label> labels = new ArrayList<>(snapshot.labels(frame));
        Map<Side, Hand> hands = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            Optional.ofNullable(snapshot.hand(frame, side)).ifPresent(tracked -> hands.put(side, tracked.hand()));
        }
        draft.map(snapshot::withPin).ifPresent(dragged -> {
            hands.put(dragged.side(), dragged);
            labels.removeIf(label -> label.side() == dragged.side() && label.source() == Label.Source.TRACKED);
        });
        Map<Side, Set<Integer>> hidden = new EnumMap<>(Side.class);
        for (Edit edit : edits) {
            if (edit instanceof Edit.Hidden mark) {
                hidden.computeIfAbsent(mark.side(), _ -> new HashSet<>()).add(mark.camera());
            }
        }
        return new Shown(
                frame,
                new HandsInRig(snapshot.rig().at(frame), List.copyOf(hands.values()), hidden),
                labels,
                edits,
                draft);
    }

    /** The picture holds still under a drag. */
    private void follow() {
        if (options.follow().get() && !grid.dragging().get()) {
            for (ViewportModel view : grid.views()) {
                label(view.index(), document.hand().get())
                        .ifPresent(label -> view.reframe(framing -> framing.following(label.box())));
            }
        }
    }
}
