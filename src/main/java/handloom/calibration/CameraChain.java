package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** First poses for a rig, chained through the pairs of cameras that share the most views. */
final class CameraChain {
    private CameraChain() {}

    /** What two cameras have seen together. */
    interface Pairs {
        int sharedViews(int placed, int next);

        /** Null where the shared views do not tell. */
        @Nullable
        Rigid nextFromPlaced(int placed, int next);
    }

    private record Link(int placed, int next, int views) {}

    /**
     * The cameras, placed in the first one's frame.
     *
     * @param target what was looked for, to name in a refusal
     */
    static List<Camera> place(List<Camera> cameras, Pairs pairs, int fewestViews, String target) {
        Map<Integer, Rigid> cameraFromWorld = new TreeMap<>(Map.of(0, Rigid.IDENTITY));
        java.util.PriorityQueue<Link> links = new java.util.PriorityQueue<>(
                Comparator.comparingInt(Link::views).reversed());
        IntConsumer offer = placed -> IntStream.range(0, cameras.size())
                .filter(next -> !cameraFromWorld.containsKey(next))
                .mapToObj(next -> new Link(placed, next, pairs.sharedViews(placed, next)))
                .filter(link -> link.views() >= fewestViews)
                .forEach(links::add);
        offer.accept(0);
        while (!links.isEmpty()) {
            Link link = links.remove();
            Rigid nextFromPlaced =
                    cameraFromWorld.containsKey(link.next()) ? null : pairs.nextFromPlaced(link.placed(), link.next());
            if (nextFromPlaced != null) {
                cameraFromWorld.put(
                        link.next(), nextFromPlaced.times(Objects.requireNonNull(cameraFromWorld.get(link.placed()))));
                offer.accept(link.next());
            }
        }
        if (cameraFromWorld.size() < cameras.size()) {
            throw new BadInputException(
                    "too few views of " + target + " are shared between " + names(cameras, cameraFromWorld::containsKey)
                            + " and " + names(cameras, index -> !cameraFromWorld.containsKey(index))
                            + ": show it to one of each at once, in at least " + fewestViews + " places");
        }
        return cameraFromWorld.entrySet().stream()
                .map(placed -> cameras.get(placed.getKey()).at(placed.getValue()))
                .toList();
    }

    private static String names(List<Camera> cameras, IntPredicate chosen) {
        return IntStream.range(0, cameras.size())
                .filter(chosen)
                .mapToObj(index -> cameras.get(index).name())
                .collect(Collectors.joining("/"));
    }
}
