package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.Keypoints3d;
import handloom.formats.Truth;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.rigs.Pickles;
import handloom.formats.text.Names;
import handloom.formats.text.Numbers;
import handloom.formats.text.TextFiles;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.recording.Clock;
import handloom.recording.FileRecording;
import handloom.recording.ImageFootage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The multiview hand pose data set of Gomez-Donoso, Orts-Escolano and Cazorla, as downloaded. */
public final class Mhp {
    public static final String PALM_NORMAL = "PALM_NORMAL";

    /** Marks an exported sequence as a left hand's. Everyone in the data set shows their right. */
    public static final String LEFT_HAND = "left-hand.txt";

    /** Marks exported poses whose lenses are not the data set's, and that no calibration file can hold. */
    public static final String OTHER_LENSES = "other-lenses.txt";

    /** By the data set's names, in the order of its files. */
    public static final Map<String, Keypoint> JOINTS = joints();

    private static final String FRAMES = "annotated_frames";
    private static final Pattern IMAGE = Pattern.compile("(?i)(\\d{1,9})_(webcam_\\d{1,2})\\.jpg");

    /** The files hold only poses; the authors used this one lens for all four webcams. */
    private static final Intrinsics WEBCAM = new Intrinsics(
            640, 480, 614.878, 615.479, 313.219, 231.288, new BrownLens(0.092701, -0.175877, -0.0035687, -0.00302299));

    private Mhp() {}

    private static Map<String, Keypoint> joints() {
        Map<String, Keypoint> joints = new LinkedHashMap<>();
        List<String> digits = List.of("TH", "F4", "F3", "F2", "F1");
        List<String> links = List.of("KNU1_B", "KNU1_A", "KNU2_A", "KNU3_A");
        for (int digit : new int[] {1, 2, 4, 3, 0}) {
            for (int link : new int[] {1, 0, 2, 3}) {
                joints.put(digits.get(digit) + "_" + links.get(link), Keypoint.values()[Keypoint.of(digit, link)]);
            }
        }
        joints.put("PALM_POSITION", Keypoint.PALM);
        return Collections.unmodifiableMap(joints);
    }

    /** The folder {@code annotated_frames/data_S} that a path means: itself, or the only one below it. */
    public static Optional<Path> sequence(Path path) {
        if (path.getParent() != null && path.getParent().endsWith(FRAMES) && Files.isDirectory(path)) {
            return Optional.of(path);
        }
        Path frames = path.endsWith(FRAMES) ? path : path.resolve(FRAMES);
        List<Path> all = Files.isDirectory(frames)
                ? Names.list(frames).stream().filter(Files::isDirectory).toList()
                : List.of();
        if (all.size() > 1) {
            throw new BadInputException(
                    path, "holds " + all.size() + " sequences; open one, such as " + all.getFirst());
        }
        return all.stream().findFirst();
    }

    static Layout layout(Path sequence, Optional<Calibration> given, boolean calibrated) {
        Map<String, List<Path>> images = new TreeMap<>(Names.NATURAL);
        for (Path file : Names.list(sequence)) {
            Matcher name = IMAGE.matcher(file.getFileName().toString());
            if (name.matches()) {
                images.computeIfAbsent(name.group(2).toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
                        .add(file);
            }
        }
        if (images.isEmpty()) {
            throw new BadInputException(sequence, "holds no images named like 0_webcam_1.jpg");
        }
        List<Input> inputs = new ArrayList<>();
        images.forEach((camera, files) -> inputs.add(new Input(
                camera,
                () -> new FileRecording.Feed(
                        new ImageFootage(sequence, files),
                        null,
                        new Clock(files.stream().mapToDouble(Mhp::number).toArray(), Clock.Kind.SHARED_NUMBERS)))));
        return new Layout(
                sequence,
                inputs,
                calibrated ? given.orElseGet(() -> calibration(sequence, List.copyOf(images.keySet()))) : null);
    }

    private static int number(Path file) {
        return Integer.parseInt(file.getFileName().toString().replaceFirst("_.*", ""));
    }

    private static Calibration calibration(Path sequence, List<String> names) {
        Path folder = sequence.resolve("../../calibrations")
                .resolve(sequence.getFileName())
                .normalize();
        if (Files.exists(folder.resolve(OTHER_LENSES))) {
            throw new BadInputException(folder, "has no lenses; give --calibration, or export it with --undistort");
        }
        Optional<Calibration> lenses = Calibrations.among(Names.list(folder));
        return Calibration.of(
                folder,
                names.stream()
                        .map(name -> new Camera(
                                name,
                                lenses.map(own -> lens(own, names, name)).orElse(WEBCAM),
                                new Rigid(
                                        Rotation.ofVector(Pickles.read(
                                                folder.resolve(name).resolve("rvec.pkl"))),
                                        Pickles.read(folder.resolve(name).resolve("tvec.pkl")))))
                        .toList());
    }

    private static Intrinsics lens(Calibration lenses, List<String> names, String name) {
        boolean byName = lenses.names().containsAll(names);
        if (!byName && lenses.rig().size() != names.size()) {
            throw new BadInputException(lenses.file(), "has other cameras than " + String.join(", ", names));
        }
        return lenses.rig()
                .cameras()
                .get((byName ? lenses.names() : names).indexOf(name))
                .intrinsics();
    }

    public static Truth truth(Path sequence) {
        Side side = Files.exists(sequence.resolve(LEFT_HAND)) ? Side.LEFT : Side.RIGHT;
        Keypoints3d points = new Keypoints3d();
        Map<Integer, Vec3> normals = new HashMap<>();
        int[] numbers = Names.list(sequence).stream()
                .filter(file -> IMAGE.matcher(file.getFileName().toString()).matches())
                .mapToInt(Mhp::number)
                .distinct()
                .sorted()
                .toArray();
        for (int frame = 0; frame < numbers.length; frame++) {
            Path file = sequence.resolve(numbers[frame] + "_joints.txt");
            for (String line : Files.exists(file)
                    ? TextFiles.read(file, 1)
                            .lines()
                            .filter(text -> !text.isBlank())
                            .toList()
                    : List.<String>of()) {
                String[] words = line.strip().split("\\s+", -1);
                double[] xyz =
                        Arrays.stream(words).skip(1).mapToDouble(Numbers::parse).toArray();
                if (xyz.length != 3 || Arrays.stream(xyz).anyMatch(Double::isNaN)) {
                    throw new BadInputException(file, "\"" + line + "\" is not a name and three numbers");
                }
                Vec3 point = new Vec3(xyz[0], xyz[1], xyz[2]);
                Keypoint keypoint = JOINTS.get(words[0]);
                if (keypoint != null) {
                    points.put(frame, side, keypoint, point);
                } else if (words[0].equals(PALM_NORMAL)) {
                    normals.put(frame, point);
                }
            }
        }
        return new Truth(points, normals);
    }
}
