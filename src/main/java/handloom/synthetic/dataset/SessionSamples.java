package handloom.synthetic.dataset;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.DetNetFrames;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.synthetic.dataset.Dataset.Part;
import handloom.tracking.TrackedHand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Turns the approved frames of a session into samples: a crop for each hand and view, and the whole frames. */
public final class SessionSamples {
    private static final int FRAMES_PER_SHARD = 200;

    private SessionSamples() {}

    /** Replaces what the data set had from that session, so that corrections carry over. */
    public static void add(Session session, Dataset dataset) throws IOException {
        Snapshot snapshot = session.snapshot();
        List<Integer> frames = snapshot.edits()
                .approved(Side.LEFT)
                .plus(snapshot.edits().approved(Side.RIGHT))
                .minus(snapshot.edits().discarded())
                .frames()
                .boxed()
                .toList();
        if (frames.isEmpty()) {
            throw new BadInputException(session.file(), "has no approved frames; approve some in the window first");
        }
        String tag = Dataset.tag(session.file()) + "-";
        dataset.remove("approved-" + tag);
        dataset.remove("frames-" + tag);
        int total = 0;
        for (int first = 0; first < frames.size(); first += FRAMES_PER_SHARD) {
            for (Part part : Part.values()) {
                List<CropSample> crops = new ArrayList<>();
                List<SceneSample> scenes = new ArrayList<>();
                for (int frame :
                        Dataset.share(part, frames.subList(first, Math.min(frames.size(), first + FRAMES_PER_SHARD)))) {
                    List<Camera> inMillimetres = snapshot.rig().at(frame);
                    for (View view : session.recording().views(frame)) {
                        collect(
                                snapshot,
                                frame,
                                new View(view.index(), inMillimetres.get(view.index()), view.raster()),
                                crops,
                                scenes);
                    }
                }
                dataset.putCrops(part, "approved-" + tag + first, crops);
                dataset.putScenes(part, "frames-" + tag + first, scenes);
                total += crops.size();
            }
        }
        dataset.report(session.file() + ": " + total + " crops from " + frames.size() + " approved frames");
    }

    private static void collect(
            Snapshot snapshot, int frame, View view, List<CropSample> crops, List<SceneSample> scenes) {
        List<SceneSample.Label> labels = new ArrayList<>();
        for (Side side : Side.values()) {
            TrackedHand tracked = snapshot.hand(frame, side);
            if (tracked != null) {
                Hand hand = tracked.hand();
                boolean trusted = snapshot.edits().approved(side).contains(frame)
                        && !snapshot.edits().hidden(side, view.index()).contains(frame);
                SceneSample.Label.of(hand, view.camera(), trusted).ifPresent(labels::add);
                if (trusted && HandOutline.box(hand, view.camera()) != null) {
                    crops.add(CropSample.of(view, side, hand.keypoints(), true));
                }
            }
        }
        scenes.add(new SceneSample(DetNetFrames.shrink(view.raster()), labels));
    }
}
