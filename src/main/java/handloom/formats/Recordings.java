package handloom.formats;

import handloom.BadInputException;
import handloom.formats.layouts.CameraFit;
import handloom.formats.layouts.Input;
import handloom.formats.layouts.Layout;
import handloom.formats.layouts.Layouts;
import handloom.formats.rigs.Calibration;
import handloom.geometry.Rig;
import handloom.recording.FileRecording;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.Timeline;
import handloom.session.Session;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Opens recordings of every supported layout. All methods block, and report bad input in one line. */
public final class Recordings {
    private Recordings() {}

    public static Recording open(RecordingSource source) {
        Layout layout = Layouts.of(source, true);
        int cameras = chosen(layout, source).size();
        Calibration calibration = layout.calibration();
        if (calibration == null && cameras > 1) {
            throw new BadInputException(
                    layout.path(),
                    "has " + cameras
                            + " cameras but no calibration; put one in the folder or name it with --calibration");
        }
        if (calibration != null && cameras > 1) {
            calibration.requirePoses(Pairing.of(layout, source).entryOfCamera().values());
        }
        return open(layout, source);
    }

    /** Like {@link #open}, but the calibration need not say where its cameras are. */
    public static Recording openLenses(RecordingSource source) {
        return open(Layouts.of(source, true), source);
    }

    /** Any number of cameras, all at the origin and with assumed lenses: footage from which a calibration is to be made. */
    public static Recording openUncalibrated(RecordingSource source) {
        return open(Layouts.of(source, false), source);
    }

    /** The pairing that {@link #open} would use, for the user to check or change. */
    public static Pairing pairing(RecordingSource source) {
        return Pairing.of(Layouts.of(source, true), source);
    }

    private static Recording open(Layout layout, RecordingSource source) {
        List<Input> inputs = chosen(layout, source);
        Pairing pairing = Pairing.of(layout, source);
        List<FileRecording.Feed> feeds = open(inputs);
        Set<String> notices = new LinkedHashSet<>();
        Calibration calibration = layout.calibration();
        Rig rig;
        if (calibration == null) {
            rig = layout.continuous()
                    ? CameraFit.assumed(inputs, feeds)
                    : CameraFit.assumedForEach(
                            inputs.getFirst().name(), feeds.getFirst().footage());
            notices.add("There is no calibration, so the lens is assumed and 3D positions are approximate.");
        } else {
            notices.addAll(calibration.notices());
            rig = CameraFit.rig(calibration, pairing.entryOfCamera(), feeds, notices::add);
        }
        if (!layout.continuous()) {
            notices.add("These images are taken to be unrelated stills, so each is searched for hands on its own.");
        }
        if (pairing.guessed()) {
            notices.add("The cameras' names are not in the calibration, so they are paired in order: "
                    + pairing.entryOfCamera() + ".");
        }
        Timeline timeline = timeline(inputs, feeds, source, notices::add);
        if (!rig.motion().isEmpty() && rig.motion().size() != timeline.frameCount()) {
            notices.add("The calibration has poses for " + rig.motion().size() + " frames, but the recording has "
                    + timeline.frameCount() + ".");
        }
        return new FileRecording(rig, feeds, timeline, List.copyOf(notices), layout.continuous());
    }

    private static Timeline timeline(
            List<Input> inputs, List<FileRecording.Feed> feeds, RecordingSource source, Consumer<String> notices) {
        Timeline timeline =
                Timeline.of(feeds.stream().map(FileRecording.Feed::clock).toList());
        for (int camera = 0; camera < inputs.size(); camera++) {
            String name = inputs.get(camera).name();
            long missing = Arrays.stream(timeline.pictures().get(camera))
                    .filter(picture -> picture < 0)
                    .count();
            if (missing > 0) {
                notices.accept(
                        name + " has no picture for " + missing + " of the " + timeline.frameCount() + " frames.");
            }
            timeline = timeline.shifted(camera, source.frameOffsets().getOrDefault(name, 0));
        }
        return timeline;
    }

    private static List<Input> chosen(Layout layout, RecordingSource source) {
        List<String> names = layout.names();
        for (String name : names) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw new BadInputException(layout.path(), "has two cameras named " + name);
            }
        }
        for (String name : Stream.of(
                        source.cameras(),
                        source.frameOffsets().keySet(),
                        source.pairing().keySet())
                .flatMap(Collection::stream)
                .toList()) {
            if (!names.contains(name)) {
                throw new BadInputException(
                        layout.path(), "has no camera " + name + ", only " + String.join(", ", names));
            }
        }
        List<Input> inputs = layout.inputs().stream()
                .filter(input -> source.cameras().isEmpty() || source.cameras().contains(input.name()))
                .toList();
        if (inputs.size() > Rig.MAX_CAMERAS) {
            throw new BadInputException(
                    layout.path(), "has " + inputs.size() + " cameras; a rig has 1 to " + Rig.MAX_CAMERAS);
        }
        return inputs;
    }

    private static List<FileRecording.Feed> open(List<Input> inputs) {
        List<CompletableFuture<FileRecording.Feed>> opening = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(input.feed()))
                .toList();
        return opening.stream().map(Session::await).toList();
    }
}
