package handloom.ui.review;

import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.session.Label;
import handloom.session.Snapshot;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.common.Changes;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Picture;
import handloom.ui.common.Throttle;
import handloom.ui.document.SessionViewModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Upright crops of each hand in the frames round the playhead, cut once the playhead rests. */
public final class CropStripViewModel {
    /** Frames on either side of the playhead. */
    static final int REACH = 4;

    private static final int CROP_PIXELS = 128;
    private static final int REST_MS = 250;

    private final SessionViewModel document;
    private final CameraGridViewModel grid;
    private final DisplayOptions options;
    private final LatestJob job;
    private final Throttle rest;
    private final IntegerProperty stride = new SimpleIntegerProperty(1);
    private final ObjectProperty<Strip> strip = new SimpleObjectProperty<>(new Strip(List.of(), List.of()));
    private int frameAtRequest;

    /** The frames of the columns, some perhaps outside the recording, and the crops that there are. */
    record Strip(List<Integer> frames, List<Crop> crops) {}

    /** Keypoints are in crop coordinates, from 0 to 1. */
    record Crop(Wanted of, Picture picture, List<Vec2> keypoints) {}

    /** All that decides a crop. */
    record Wanted(int frame, int camera, Hand hand, boolean lift) {}

    public CropStripViewModel(SessionViewModel document, CameraGridViewModel grid, DisplayOptions options) {
        this.document = document;
        this.grid = grid;
        this.options = options;
        job = new LatestJob(document.workers());
        rest = new Throttle(document.workers(), REST_MS, this::cutIfResting);
        Changes.on(
                rest::request,
                document.timeline().playhead(),
                document.playback().playing(),
                document.snapshot(),
                grid.active(),
                options.lift(),
                stride);
        rest.request();
    }

    /** Frames from one crop to the next. */
    IntegerProperty stride() {
        return stride;
    }

    ReadOnlyObjectProperty<Strip> strip() {
        return strip;
    }

    private void cutIfResting() {
        if (document.playback().playing().get()) {
            return;
        }
        if (frameAtRequest != document.frame()) {
            frameAtRequest = document.frame();
            rest.request();
            return;
        }
        List<Integer> frames = IntStream.rangeClosed(-REACH, REACH)
                .mapToObj(i -> document.frame() + i * stride.get())
                .toList();
        Snapshot snapshot = document.snapshot().get();
        int preferred = grid.active().get();
        boolean lift = options.lift().get();
        Strip old = strip.get();
        job.submit(() -> cut(frames, snapshot, preferred, lift, old), cut -> {
            if (!cut.equals(strip.get())) {
                strip.set(cut);
            }
        });
    }

    private Strip cut(List<Integer> frames, Snapshot snapshot, int preferred, boolean lift, Strip old) {
        List<Crop> crops = new ArrayList<>();
        for (int frame : frames) {
            List<Label> labels = frame >= 0 && frame < snapshot.frameCount() ? snapshot.labels(frame) : List.of();
            for (Side side : Side.values()) {
                labels.stream()
                        .filter(label -> label.side() == side)
                        .max(Comparator.comparingDouble(label -> label.camera() == preferred
                                ? Double.MAX_VALUE
                                : label.box().area()))
                        .flatMap(label -> Optional.ofNullable(label.hand())
                                .map(hand -> new Wanted(frame, label.camera(), hand, lift)))
                        .flatMap(wanted -> old.crops.stream()
                                .filter(crop -> crop.of.equals(wanted))
                                .findFirst()
                                .or(() -> cut(wanted, snapshot)))
                        .ifPresent(crops::add);
            }
        }
        return new Strip(frames, crops);
    }

    private Optional<Crop> cut(Wanted wanted, Snapshot snapshot) {
        Image image = document.session().recording().image(wanted.frame, wanted.camera);
        List<Camera> cameras = snapshot.rig().at(wanted.frame);
        if (image == null || cameras.isEmpty()) {
            return Optional.empty();
        }
        Camera camera = cameras.get(wanted.camera);
        Vec3[] keypoints = wanted.hand.keypoints();
        CropCamera crop = HandCrops.around(camera.position(), keypoints);
        Image pixels = new CropSampler(CROP_PIXELS).sample(new View(wanted.camera, camera, image), crop, true, false);
        return Optional.of(new Crop(
                wanted,
                Picture.of(pixels, wanted.lift),
                Stream.of(keypoints).map(crop::project).toList()));
    }
}
