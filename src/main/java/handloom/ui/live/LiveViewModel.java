package handloom.ui.live;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import handloom.live.Frame;
import handloom.live.Live;
import handloom.live.LiveFigures;
import handloom.live.TrackedShot;
import handloom.tracking.TrackedHand;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Sketch;
import handloom.ui.camera.ViewportModel;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.common.Throttle;
import handloom.ui.common.Workers;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What the live screen shows: each picture together with the hands that were found in it, and the figures. */
final class LiveViewModel {
    private final Live live;
    private final DisplayOptions options;
    private final CameraGridViewModel grid;
    private final LatestJob job;
    private final ObjectProperty<HandsInRig> hands =
            new SimpleObjectProperty<>(new HandsInRig(List.of(), List.of(), Map.of()));
    private final StringProperty size = new SimpleStringProperty("");
    private final StringProperty speed = new SimpleStringProperty("");
    private volatile @Nullable TrackedShot latest;
    private LiveFigures before;
    private List<Map<Side, Box>> boxes = List.of();

    /** @param periodMillis the least time between two repaints */
    LiveViewModel(Live live, DisplayOptions options, Workers workers, int periodMillis) {
        this.live = live;
        this.options = options;
        grid = new CameraGridViewModel(live.cameras());
        job = new LatestJob(workers);
        before = live.figures();
        Throttle repaint = new Throttle(workers, periodMillis, this::showLatest);
        live.onShot(tracked -> {
            latest = tracked;
            repaint.request();
        });
    }

    CameraGridViewModel grid() {
        return grid;
    }

    ObjectProperty<HandsInRig> hands() {
        return hands;
    }

    /** What is known of the user's hand. */
    StringProperty size() {
        return size;
    }

    StringProperty speed() {
        return speed;
    }

    /**
     * To be called about once a second. A camera that has failed goes dark, so that no one takes it for live.
     *
     * @param terse for small views, which only name a fault
     */
    void updateFigures(boolean terse) {
        LiveFigures now = live.figures();
        for (ViewportModel view : grid.views()) {
            LiveFigures.PerCamera camera = now.cameras().get(view.index());
            view.remark().set(terse && !camera.status().health().isFault() ? "" : camera.brief());
            if (camera.status().health().isFault()) {
                view.show(Optional.empty());
            }
        }
        if (now.cameras().stream().allMatch(camera -> camera.status().health().isFault())) {
            boxes = List.of();
            hands.set(new HandsInRig(hands.get().cameras(), List.of(), Map.of()));
        }
        double rate =
                now.sets() == before.sets() ? 0 : (now.sets() - before.sets()) / (now.seconds() - before.seconds());
        speed.set(
                Double.isFinite(rate)
                        ? String.format(Locale.ROOT, "%.0f sets a second, 95%% within %.0f ms", rate, now.delay95Ms())
                        : "");
        before = now;
    }

    void paintBoxes(Sketch sketch) {
        if (options.shows(options.boxes()) && sketch.camera() < boxes.size()) {
            boxes.get(sketch.camera()).forEach((side, box) -> {
                sketch.pen(Palette.of(side), 1);
                sketch.box(box);
            });
        }
    }

    private void showLatest() {
        boolean lift = options.lift().get();
        boolean boxed = options.shows(options.boxes()) || options.follow().get();
        job.submit(() -> prepare(Objects.requireNonNull(latest), lift, boxed), Runnable::run);
    }

    /** Converts the pictures, and gives what the window's thread has left to do. */
    private Runnable prepare(TrackedShot tracked, boolean lift, boolean boxed) {
        Map<Integer, Picture> pictures = tracked.shot().frames().stream()
                .collect(Collectors.toMap(Frame::camera, frame -> Picture.of(frame.image(), lift)));
        List<Map<Side, Box>> outlines = boxed ? outlines(tracked) : List.of();
        return () -> {
            boxes = outlines;
            follow();
            pictures.forEach((camera, picture) -> grid.views().get(camera).show(Optional.of(picture)));
            hands.set(new HandsInRig(
                    tracked.cameras(),
                    tracked.hands().values().stream().map(TrackedHand::hand).toList(),
                    Map.of()));
            size.set(sizeText(tracked));
        };
    }

    private static List<Map<Side, Box>> outlines(TrackedShot tracked) {
        List<Map<Side, Box>> all = Stream.<Map<Side, Box>>generate(() -> new EnumMap<>(Side.class))
                .limit(tracked.cameras().size())
                .toList();
        tracked.hands().forEach((side, hand) -> {
            HandOutline outline = new HandOutline(hand.hand());
            for (int camera = 0; camera < all.size(); camera++) {
                Box box = outline.box(tracked.cameras().get(camera));
                if (box != null) {
                    all.get(camera).put(side, box);
                }
            }
        });
        return all;
    }

    private void follow() {
        for (int camera = 0; options.follow().get() && camera < boxes.size(); camera++) {
            List<Vec2> corners = boxes.get(camera).values().stream()
                    .flatMap(box -> Stream.of(new Vec2(box.x0(), box.y0()), new Vec2(box.x1(), box.y1())))
                    .toList();
            if (!corners.isEmpty() && !grid.dragging().get()) {
                grid.views().get(camera).reframe(framing -> framing.following(Box.around(corners)));
            }
        }
    }

    private static String sizeText(TrackedShot tracked) {
        if (tracked.cameras().size() == 1) {
            return "Average hand size";
        }
        return switch (tracked.calibration().stage()) {
            case ASSUMED -> "Show a hand to two cameras";
            case ROUGH -> "Measuring the hand …";
            case FITTED -> "Hand size measured";
        };
    }
}
