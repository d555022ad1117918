package handloom.formats.labels;

import handloom.BadInputException;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.session.Edit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers imported boxes: tells the hand from the class name, fits each box to its image, and counts what is left out. */
final class BoxCollector {
    private final Recording recording;
    private final @Nullable Side unsaid;
    private final Map<Slot, Box> boxes = new LinkedHashMap<>();
    private final Set<Slot> contested = new HashSet<>();
    private final Map<List<String>, Side> sides = new HashMap<>();
    private final Set<String> otherClasses = new TreeSet<>();
    private int outside;

    private record Slot(int frame, int camera, Side side) {}

    /** A box measured from the image's corner, on an image of the stated size; that is 0 where the file gives none. */
    record Foreign(Box box, double imageWidth, double imageHeight) {}

    BoxCollector(Recording recording, @Nullable Side unsaid) {
        this.recording = recording;
        this.unsaid = unsaid;
    }

    /** @param names the class, then any attributes that might say which hand it is */
    void add(PictureFinder.Place place, List<String> names, Foreign foreign) {
        Side side = sides.computeIfAbsent(names, unseen -> side(place.file(), unseen));
        if (side == null) {
            otherClasses.add(names.getFirst());
            return;
        }
        Intrinsics size = camera(place).intrinsics();
        double scale = foreign.imageWidth() > 0 ? size.width() / foreign.imageWidth() : 1;
        if (foreign.imageHeight() > 0 && Math.abs(foreign.imageHeight() * scale - size.height()) > Math.max(1, scale)) {
            throw new BadInputException(
                    place.file(),
                    "labels images of " + (int) foreign.imageWidth() + "x" + (int) foreign.imageHeight() + ", but "
                            + camera(place).name() + " is " + size.width() + "x" + size.height());
        }
        Box box = foreign.box();
        add(
                place,
                side,
                new Box(
                        box.x0() * scale - 0.5,
                        box.y0() * scale - 0.5,
                        box.x1() * scale - 0.5,
                        box.y1() * scale - 0.5));
    }

    void add(PictureFinder.Place place, Side side, Box box) {
        if (place.frame() < 0 || place.frame() >= recording.frameCount()) {
            throw new BadInputException(
                    place.file(),
                    "has a box in frame " + place.frame() + ", but the recording ends at "
                            + (recording.frameCount() - 1));
        }
        Intrinsics size = camera(place).intrinsics();
        Box inside = box.intersection(new Box(-0.5, -0.5, size.width() - 0.5, size.height() - 0.5));
        if (inside.area() > 0) {
            Slot slot = new Slot(place.frame(), place.camera(), side);
            if (!boxes.computeIfAbsent(slot, _ -> inside).equals(inside)) {
                contested.add(slot);
            }
        } else {
            outside++;
        }
    }

    private Camera camera(PictureFinder.Place place) {
        List<Camera> cameras = place.frame() < 0 ? List.of() : recording.rig().at(place.frame());
        return (cameras.isEmpty() ? recording.rig().cameras() : cameras).get(place.camera());
    }

    /** Null for a class that is not a hand. */
    private @Nullable Side side(Path file, List<String> names) {
        List<String> letters = names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("\\P{L}", ""))
                .toList();
        boolean isHand = letters.getFirst().matches("(hands?)?");
        for (String name : isHand ? letters : letters.subList(0, 1)) {
            if (name.matches("(hand)?(l|left|r|right)(hand)?")) {
                return name.contains("l") ? Side.LEFT : Side.RIGHT;
            }
        }
        if (isHand && unsaid == null) {
            throw new BadInputException(
                    file,
                    "does not say which hand a box holds; name the classes left_hand and right_hand, or choose with --hand");
        }
        return isHand ? unsaid : null;
    }

    Imported result(Path from) {
        List<Edit.DrawnBox> edits = boxes.entrySet().stream()
                .filter(entry -> !contested.contains(entry.getKey()))
                .map(entry -> new Edit.DrawnBox(
                        entry.getKey().frame(),
                        entry.getKey().camera(),
                        entry.getKey().side(),
                        entry.getValue()))
                .toList();
        List<String> notices = new ArrayList<>();
        if (!contested.isEmpty()) {
            notices.add("Pictures left out for having several boxes for one hand: " + contested.size() + ".");
        }
        if (outside > 0) {
            notices.add("Boxes left out for being empty or outside the image: " + outside + ".");
        }
        if (!otherClasses.isEmpty()) {
            notices.add("Classes left out for not being hands: "
                    + otherClasses.stream().limit(10).collect(Collectors.joining(", ")) + ".");
        }
        if (edits.isEmpty()) {
            throw new BadInputException(from, "holds no box of a hand. " + String.join(" ", notices));
        }
        return new Imported(edits, List.copyOf(notices));
    }
}
