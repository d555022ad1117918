package handloom.cli.bench;

import handloom.geometry.Rig;
import handloom.hand.Side;
import handloom.image.Raster;
import handloom.image.View;
import handloom.recording.Loan;
import handloom.recording.Recording;
import handloom.session.Snapshot;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import handloom.tracking.TrackedHand;
import handloom.tracking.Tracker;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A recording played back and forth to any length, with a tracker that replays its tracks. Nothing is stored twice. */
final class Lengthened implements Recording, Tracker {
    private final Recording recording;
    private final Snapshot tracks;
    private final int frames;

    Lengthened(Recording recording, Snapshot tracks, int frames) {
        this.recording = recording;
        this.tracks = tracks;
        this.frames = frames;
    }

    private int original(int frame) {
        int count = recording.frameCount();
        int place = frame % (2 * count);
        return place < count ? place : 2 * count - 1 - place;
    }

    @Override
    public Rig rig() {
        Rig rig = recording.rig();
        return rig.motion().isEmpty()
                ? rig
                : new Rig(
                        rig.cameras(),
                        IntStream.range(0, frames)
                                .mapToObj(frame -> rig.at(original(frame)))
                                .toList());
    }

    @Override
    public int frameCount() {
        return frames;
    }

    @Override
    public double framesPerSecond() {
        return recording.framesPerSecond();
    }

    @Override
    public @Nullable Raster raster(int frame, int camera) {
        return recording.raster(original(frame), camera);
    }

    @Override
    public List<View> views(int frame) {
        return recording.views(original(frame));
    }

    @Override
    public Loan borrow(int frame) {
        return recording.borrow(original(frame));
    }

    @Override
    public void run(Pass pass, TrackContext context) {
        replay(tracks, this::original, pass, context);
    }

    /** Gives each frame of a pass the hands of its original. */
    static void replay(Snapshot tracks, IntUnaryOperator original, Pass pass, TrackContext context) {
        context.calibrated(tracks.calibration());
        for (int frame = pass.from(); frame != pass.to() + pass.step() && !context.cancelled(); frame += pass.step()) {
            for (Side side : pass.sides()) {
                TrackedHand hand = tracks.hand(original.applyAsInt(frame), side);
                context.preview(frame, side, hand);
                context.commit(frame, side, hand);
            }
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
