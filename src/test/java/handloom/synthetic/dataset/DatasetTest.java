package handloom.synthetic.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.Home;
import handloom.cli.Cli;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.text.Names;
import handloom.geometry.Circle;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.DetNetFrames;
import handloom.inference.HandCrops;
import handloom.inference.ModelPack;
import handloom.recording.Images;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.Session;
import handloom.session.Span;
import handloom.synthetic.Picture;
import handloom.tracking.PoseSolver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
    private static final Path SAMPLE = Home.resolve("sample-sessions/headset");

    // An open palm faces the cameras.
    private static final int FRAME = 120;

    @TempDir
    Path folder;

    private Path set() {
        return folder.resolve("set");
    }

    private Cli dataset(int crops, Object... options) {
        return Cli.run(
                Stream.concat(Stream.of("dataset", "--out", set(), "--crops", crops, "--scenes", 0), Stream.of(options))
                        .toArray());
    }

    private List<CropSample> crops(String source) throws IOException {
        List<CropSample> crops = new ArrayList<>();
        for (Path file : Names.list(set().resolve("train"))) {
            if (Names.stem(file).startsWith(source)) {
                crops.addAll(Shards.readCrops(file));
            }
        }
        return crops;
    }

    private static Vec3[] truth(Side side) {
        return Keypoints3d.read(SAMPLE.resolve("truth.csv"))
                .at(FRAME, side)
                .values()
                .toArray(Vec3[]::new);
    }

    private static View view() {
        try (Recording recording = Recordings.open(RecordingSource.of(SAMPLE))) {
            return recording.views(FRAME).get(1);
        }
    }

    private static double distance(CropSample one, CropSample other) {
        return IntStream.range(0, Keypoint.ESTIMATED)
                        .mapToDouble(k -> one.position(k).distance(other.position(k)))
                        .sum()
                / Keypoint.ESTIMATED;
    }

    @Test
    void anIndependentNetworkAgreesWithTheLabelsOfRenders() throws IOException {
        dataset(60, "--motion", SAMPLE.resolve("truth.csv")).succeeded();
        List<CropSample> crops = crops("rendered");
        assertThat(crops).hasSize(60).anyMatch(crop -> !crop.present());
        assertThat(set().resolve("sheets/rendered.png")).isNotEmptyFile();
        try (ModelPack pack = ModelPack.load("general")) {
            PhotoLabeller labeller = new PhotoLabeller(pack.estimator());
            long agreed = crops.stream()
                    .filter(crop -> labeller.label(crop.image())
                            .filter(seen -> distance(seen, crop) < 0.04)
                            .isPresent())
                    .count();
            assertThat(agreed).isGreaterThan(10);
        }
    }

    @Test
    void photosAreModelLabelledAndDoubtfulOnesDropped() throws IOException {
        View view = view();
        Vec3[] keypoints = truth(Side.RIGHT);
        CropCamera crop = HandCrops.around(view.camera().position(), keypoints).widened(1.3);
        Path zip = folder.resolve("photos.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Image photo :
                    List.of(new CropSampler(176).sample(view, crop, false, false), Image.blank(176, 176, 3))) {
                Images.write(photo, folder.resolve("photo.png"));
                out.putNextEntry(new ZipEntry("../" + photo.channels() + ".PNG"));
                Files.copy(folder.resolve("photo.png"), out);
            }
        }
        assertThat(dataset(0, "--photos", zip).err()).contains("kept 1 of 2");
        assertThat(dataset(0, "--photos", zip).err()).isEmpty();
        assertThat(distance(crops("photos").get(0), CropSample.of(view, Side.RIGHT, keypoints, true)))
                .isLessThan(0.025);
    }

    @Test
    void aPastedPhotoLandsUnderItsLabel() {
        CropSample photo = CropSample.of(view(), Side.RIGHT, truth(Side.RIGHT), true);
        for (int seed = 0; seed < 10; seed++) {
            Dice dice = new Dice(seed);
            Picture scene = new Picture(DetNetFrames.WIDTH, DetNetFrames.HEIGHT);
            List<Vec2> keypoints =
                    PhotoCutout.paste(photo, dice.side(), scene, new Circle(new Vec2(120, 90), 60), dice);
            assertThat(Circle.around(keypoints).radius()).isCloseTo(60, within(1e-6));
            assertThat(keypoints).allMatch(point -> scene.sample(point.x() - 0.5, point.y() - 0.5) > 0.35);
        }
    }

    @Test
    void onlyApprovedFramesOfASessionBecomeSamples() throws IOException {
        Path file = folder.resolve("labels.handloom");
        Hand hand = PoseSolver.fit(Side.RIGHT, HandShape.GENERIC, truth(Side.RIGHT));
        Session.Services services = new Session.Services(Recordings::open, (_, _) -> null);
        try (Session session = Session.createImported(
                file,
                RecordingSource.of(SAMPLE),
                "truth",
                (frame, side) -> frame >= FRAME && side == Side.RIGHT ? hand : null,
                services)) {
            session.awaitIdle();
            dataset(0, "--session", file).refused("labels.handloom", "no approved frames");
            Session.await(session.add(new Edit.Approved(Side.RIGHT, Span.of(FRAME))));
            session.awaitIdle();
        }
        dataset(0, "--session", file).succeeded();
        dataset(0, "--session", file).succeeded();
        assertThat(crops("approved")).hasSize(4);
        assertThat(distance(crops("approved").get(1), CropSample.of(view(), Side.RIGHT, truth(Side.RIGHT), true)))
                .isLessThan(0.01);
    }

    @Test
    void badInputIsRefused() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.zip"), "no zip");
        Cli.run("dataset", "--out", folder).refused("neither an empty folder nor a data set");
        dataset(-1).refused("--crops");
        dataset(0, "--photos", broken).refused("broken.zip", "not a zip file");
        dataset(0, "--backgrounds", folder.resolve("nowhere")).refused("nowhere", "no such");
        Files.writeString(set().resolve("train/photos-cut.npy"), "cut");
        dataset(1).refused("photos-cut.npy", "cut off");
        Files.writeString(set().resolve("dataset.json"), "{\"version\": 2}");
        dataset(0).refused("version 2");
    }

    @Test
    void opensAShardOfVersionOne() throws IOException {
        List<CropSample> crops = Shards.readCrops(Home.resolve("training/tests/dataset/train/rendered-1-1-2.npy"));
        assertThat(crops)
                .hasSize(2)
                .allMatch(crop -> crop.position(0).y() > crop.position(9).y());
    }
}
