package handloom.synthetic.dataset;

import handloom.synthetic.Picture;
import handloom.synthetic.dataset.Dataset.Part;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a data set with rendered crops and scenes, on all cores. Shards that it already has are kept. */
public final class Renders {
    private static final int SHARD = 500;
    private static final int MAX_BODIES = 48;

    private final Dataset dataset;
    private final List<Picture> panoramas;
    private final List<double[]> postures;
    private final int seed;

    private record Job(Part part, boolean scenes, int index, int count) {}

    public Renders(Dataset dataset, List<Picture> panoramas, List<double[]> postures, int seed) {
        this.dataset = dataset;
        this.panoramas = panoramas;
        this.postures = postures;
        this.seed = seed;
    }

    /** So many for training, and up to a shard of each for validation. */
    public void add(int crops, int scenes) throws IOException {
        List<Job> jobs = Stream.concat(jobs(false, crops), jobs(true, scenes))
                .filter(job -> !dataset.has(job.part, name(job)))
                .sorted(Comparator.comparingDouble(job -> (double) job.index / (job.scenes ? scenes : crops)))
                .toList();
        if (jobs.isEmpty()) {
            return;
        }
        List<CropSample> photos = dataset.photos(Part.TRAIN);
        Clutter training = new Clutter(panoramas, photos);
        Clutter heldOut = new Clutter(panoramas, dataset.photos(Part.VALIDATION));
        Cast cast = new Cast(new Postures(postures, photos), Math.min(MAX_BODIES, 1 + jobs.size() / 3), seed);
        // Taken in order, so that both kinds grow together.
        AtomicInteger next = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        IntStream.range(0, jobs.size()).parallel().forEach(_ -> {
            Job job = jobs.get(next.getAndIncrement());
            render(job, cast, job.part == Part.TRAIN ? training : heldOut);
            dataset.report("Rendered " + done.incrementAndGet() + " of " + jobs.size() + " files");
        });
    }

    private static Stream<Job> jobs(boolean scenes, int count) {
        return Stream.concat(
                        Stream.of(new Job(Part.VALIDATION, scenes, -1, Math.min(SHARD, count / 10))),
                        IntStream.rangeClosed(0, count / SHARD)
                                .mapToObj(i -> new Job(Part.TRAIN, scenes, i, Math.min(SHARD, count - i * SHARD))))
                .filter(job -> job.count > 0);
    }

    private String name(Job job) {
        return (job.scenes ? "scenes-" : "rendered-") + seed + "-" + (job.index + 1) + "-" + job.count;
    }

    private void render(Job job, Cast cast, Clutter clutter) {
        Dice dice = new Dice(((long) seed << 32) + 2L * job.index + (job.scenes ? 1 : 0));
        try {
            if (job.scenes) {
                SceneRenderer renderer = new SceneRenderer(cast, clutter);
                dataset.putScenes(
                        job.part,
                        name(job),
                        Stream.generate(() -> renderer.render(dice))
                                .limit(job.count)
                                .toList());
            } else {
                CropRenderer renderer = new CropRenderer(cast, clutter);
                dataset.putCrops(
                        job.part,
                        name(job),
                        Stream.generate(() -> renderer.render(dice))
                                .limit(job.count)
                                .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
