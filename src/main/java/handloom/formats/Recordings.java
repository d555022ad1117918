package handloom.formats;

import handloom.BadInputException;
import handloom.formats.layouts.Input;
import handloom.formats.layouts.Layout;
import handloom.formats.layouts.Layouts;
import handloom.formats.rigs.Calibration;
import handloom.geometry.Rig;
import handloom.recording.FileRecording;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.Timeline;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Opens recordings of every supported layout. Both methods block, and report bad input in one line. */
public final class Recordings {
    private Recordings() {}

    public static Recording open(RecordingSource source) {
        Layout layout = Layouts.of(source);
        List<Input> inputs = chosen(layout, source);
        Calibration calibration = layout.calibration();
        if (calibration == null && inputs.size() > 1) {
            throw new BadInputException(
                    layout.path(),
                    "has " + inputs.size()
                            + " cameras but no calibration; put one in the folder or name it with --calibration");
        }
        Pairing pairing = pairing(layout, source);
        List<FileRecording.Feed> feeds = open(inputs);
        Set<String> notices = new LinkedHashSet<>();
        Rig rig;
        if (calibration == null) {
            rig = Rig.fixed(List.of(CameraFit.assumed(
                    inputs.get(0).name(), feeds.get(0).width(), feeds.get(0).height())));
            notices.add("There is no calibration, so the lens is assumed and 3D positions are approximate.");
        } else {
            notices.addAll(calibration.notices());
            rig = CameraFit.rig(calibration, pairing, feeds, notices::add);
        }
        if (pairing.guessed()) {
            notices.add("The cameras' names are not in the calibration, so they are paired in order: "
                    + pairing.entryOfCamera() + ".");
        }
        Timeline timeline =
                Timeline.of(feeds.stream().map(feed -> feed.footage().clock()).toList());
        for (int camera = 0; camera < inputs.size(); camera++) {
            String name = inputs.get(camera).name();
            long missing = Arrays.stream(timeline.pictures().get(camera))
                    .filter(picture -> picture < 0)
                    .count();
            if (missing > 0) {
                notices.add(name + " has no picture for " + missing + " of the " + timeline.frameCount() + " frames.");
            }
            timeline = timeline.shifted(camera, source.frameOffsets().getOrDefault(name, 0));
        }
        return new FileRecording(rig, feeds, timeline, List.copyOf(notices), true);
    }

    /** The pairing that {@link #open} would use, for the user to check or change. */
    public static Pairing pairing(RecordingSource source) {
        return pairing(Layouts.of(source), source);
    }

    private static Pairing pairing(Layout layout, RecordingSource source) {
        Calibration calibration = layout.calibration();
        return calibration == null ? new Pairing(List.of(), Map.of(), false) : Pairing.of(layout, calibration, source);
    }

    private static List<Input> chosen(Layout layout, RecordingSource source) {
        List<String> names = layout.names();
        for (String name : names) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw new BadInputException(layout.path(), "has two cameras named " + name);
            }
        }
        for (String name : source.cameras()) {
            if (!names.contains(name)) {
                throw new BadInputException(
                        layout.path(), "has no camera " + name + ", only " + String.join(", ", names));
            }
        }
        return layout.inputs().stream()
                .filter(input -> source.cameras().isEmpty() || source.cameras().contains(input.name()))
                .toList();
    }

    private static List<FileRecording.Feed> open(List<Input> inputs) {
        List<CompletableFuture<FileRecording.Feed>> opening = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(input.feed()))
                .toList();
        try {
            return opening.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
