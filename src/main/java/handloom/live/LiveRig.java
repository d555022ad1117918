package handloom.live;

import handloom.BadInputException;
import handloom.formats.Pairing;
import handloom.formats.layouts.CameraFit;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.image.Image;
import handloom.image.View;
import handloom.recording.CaptureMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calibration of running cameras, whose sizes are known only once their pictures come. */
final class LiveRig {
    private final @Nullable Calibration calibration;
    private final List<Source> sources;
    private final List<Source> sourceOfCamera;
    private final List<String> names;
    private final List<Camera> entries;
    private final Consumer<String> notices;
    private final Map<List<Integer>, Optional<Camera>> bySize = new ConcurrentHashMap<>();
    private final Map<Integer, Camera> latest = new ConcurrentHashMap<>();

    LiveRig(LiveSetup setup, Consumer<String> notices) {
        this.notices = notices;
        Calibration read = setup.calibration() == null ? null : Calibrations.read(setup.calibration());
        calibration = read;
        List<Source> cut = read == null ? setup.sources() : sideBySide(setup.sources(), read);
        names = Source.names(cut);
        sourceOfCamera = cut.stream()
                .flatMap(source -> Collections.nCopies(source.views(), source).stream())
                .toList();
        if (read == null) {
            entries = List.of();
            sources = cut;
            notices.accept(
                    names.size() == 1
                            ? "There is no calibration, so the lens is assumed and 3D positions are approximate."
                            : "There is no calibration, so only " + names.getFirst()
                                    + " is tracked, on an assumed lens.");
        } else {
            entries = paired(read, names, cut.stream().allMatch(Source::isFile), notices);
            sources = atCalibratedSize(cut, entries);
            read.notices().forEach(notices);
        }
    }

    /** A lone source for a calibration of several cameras shows them all, unless it is named after one. */
    private static List<Source> sideBySide(List<Source> sources, Calibration calibration) {
        Source first = sources.getFirst();
        boolean named = first.isFile()
                && Pairing.byName(Source.names(sources), calibration.names()).isPresent();
        return sources.size() == 1 && first.views() == 1 && !named
                ? List.of(first.withViews(calibration.rig().size()))
                : sources;
    }

    private static List<Camera> paired(
            Calibration calibration, List<String> names, boolean ownNames, Consumer<String> notices) {
        Rig rig = calibration.rig();
        Optional<Map<String, String>> named = Pairing.byName(names, calibration.names());
        if (names.size() != rig.size() && (named.isEmpty() || !ownNames)) {
            throw new BadInputException(
                    calibration.file(), "has " + rig.size() + " cameras, but the sources show " + names.size());
        }
        List<String> chosen =
                named.map(pairs -> names.stream().map(pairs::get).toList()).orElse(calibration.names());
        if (names.size() > 1 && named.isEmpty()) {
            notices.accept("The sources are paired with the calibration in order: " + String.join(", ", chosen) + ".");
        }
        return chosen.stream().map(name -> rig.cameras().get(rig.indexOf(name))).toList();
    }

    /** A camera's other sizes may be crops of its sensor, for which the calibration would not hold. */
    private static List<Source> atCalibratedSize(List<Source> sources, List<Camera> entries) {
        List<Source> sized = new ArrayList<>();
        int camera = 0;
        for (Source source : sources) {
            Intrinsics k = entries.get(camera).intrinsics();
            CaptureMode wish = source.wish();
            sized.add(
                    k.width() > 0 && !wish.hasSize()
                            ? source.with(new CaptureMode(k.width() * source.views(), k.height(), wish.rate(), true))
                            : source);
            camera += source.views();
        }
        return sized;
    }

    /** Tracking needs to know where several cameras stand; finding that out does not. */
    void requirePoses() {
        if (calibration != null && entries.size() > 1) {
            calibration.requirePoses(entries.stream().map(Camera::name).toList());
        }
    }

    List<Source> sources() {
        return sources;
    }

    @Nullable
    Calibration calibration() {
        return calibration;
    }

    /** The name in the calibration that a camera is paired with. */
    String entry(int index) {
        return entries.get(index).name();
    }

    /** How many cameras, from the first on, the tracker can look through. */
    int tracked() {
        return calibration == null ? 1 : names.size();
    }

    /** All cameras at their latest size, or at a likely one while they have sent nothing. */
    List<Camera> cameras() {
        return IntStream.range(0, names.size())
                .mapToObj(index -> latest.computeIfAbsent(index, this::likely))
                .toList();
    }

    List<View> views(Shot shot) {
        List<View> views = new ArrayList<>();
        for (Frame frame : shot.frames()) {
            Image image = frame.image();
            camera(frame.camera(), image.width(), image.height()).ifPresent(camera -> {
                latest.put(frame.camera(), camera);
                if (frame.camera() < tracked()) {
                    views.add(new View(frame.camera(), camera, image));
                }
            });
        }
        return views;
    }

    /** Empty where the calibration does not fit that size. For a file, which will not change, that is bad input. */
    Optional<Camera> camera(int index, int width, int height) {
        return bySize.computeIfAbsent(List.of(index, width, height), _ -> {
            try {
                return Optional.of(fitted(index, width, height));
            } catch (BadInputException e) {
                if (sourceOfCamera.get(index).isFile()) {
                    throw e;
                }
                notices.accept(e.getMessage() + ", so it is not tracked.");
                return Optional.empty();
            }
        });
    }

    private Camera fitted(int index, int width, int height) {
        String name = names.get(index);
        if (calibration == null) {
            return CameraFit.assumed(name, width, height);
        }
        int views = sourceOfCamera.get(index).views();
        String label = views == 1 ? name : name + ", as one of " + views + " views side by side,";
        Camera entry = entries.get(index);
        return new Camera(
                name,
                CameraFit.fitted(calibration.file(), entry, label, width, height, notices),
                entry.cameraFromWorld());
    }

    private Camera likely(int index) {
        Camera assumed = CameraFit.assumed(names.get(index), CaptureMode.USUAL.width(), CaptureMode.USUAL.height());
        if (calibration == null) {
            return assumed;
        }
        Camera entry = entries.get(index);
        return new Camera(
                assumed.name(),
                entry.intrinsics().width() > 0 ? entry.intrinsics() : assumed.intrinsics(),
                entry.cameraFromWorld());
    }
}
