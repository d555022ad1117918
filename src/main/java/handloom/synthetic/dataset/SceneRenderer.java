package handloom.synthetic.dataset;

import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Circle;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.inference.DetNetFrames;
import handloom.synthetic.Figure;
import handloom.synthetic.FigurePainter;
import handloom.synthetic.Panorama;
import handloom.synthetic.Picture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Renders samples for DetNet: rendered hands and photos of real ones, in panoramas. One thread owns it. */
public final class SceneRenderer {
    private static final int WIDTH = DetNetFrames.WIDTH;
    private static final int HEIGHT = DetNetFrames.HEIGHT;
    private static final double HAND_RADIUS_MM = 80;
    private static final double LIMB_RADIUS_MM = 38;
    private static final List<Optics> OPTICS = List.of(
            Optics.of(132, new KannalaBrandtLens(0.122, 0, 0, 0)),
            Optics.of(143, new KannalaBrandtLens(0, 0, 0, 0)),
            Optics.of(180, new KannalaBrandtLens(-0.02, 0, 0, 0)),
            Optics.of(245, BrownLens.IDEAL),
            Optics.of(405, BrownLens.IDEAL));

    private final Cast cast;
    private final Clutter clutter;
    private final FigurePainter painter = new FigurePainter();

    /** A camera at the origin, with the direction of each pixel worked out once. */
    private record Optics(Camera camera, Vec3[] directions) {
        static Optics of(double focal, Lens lens) {
            Intrinsics intrinsics =
                    new Intrinsics(WIDTH, HEIGHT, focal, focal, (WIDTH - 1) / 2.0, (HEIGHT - 1) / 2.0, lens);
            Vec3[] directions = new Vec3[WIDTH * HEIGHT];
            for (int y = 0; y < HEIGHT; y++) {
                for (int x = 0; x < WIDTH; x++) {
                    directions[y * WIDTH + x] = Objects.requireNonNull(intrinsics.unproject(new Vec2(x, y)));
                }
            }
            return new Optics(new Camera("scene", intrinsics, Rigid.IDENTITY), directions);
        }
    }

    public SceneRenderer(Cast cast, Clutter clutter) {
        this.cast = cast;
        this.clutter = clutter;
    }

    public SceneSample render(Dice dice) {
        Optics optics = dice.pick(OPTICS);
        Picture picture = backdrop(optics, dice);
        List<SceneSample.Label> labels = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        List<SceneSample.Label> pasted = new ArrayList<>();
        List<Circle> places = places(dice);
        // Bodies and furniture behind hands, and as many with no hand, so that they tell nothing.
        for (Circle place : places) {
            while (dice.chance(0.55)) {
                clutter.patch(
                        picture,
                        place.centre().plus(dice.offset(place.radius())),
                        place.radius() * dice.between(1, 4),
                        dice);
            }
        }
        while (dice.chance(0.92)) {
            clutter.patch(picture, anywhere(dice), dice.scale(10, 100), dice);
        }
        int spare = SceneSample.MAX_HANDS - places.size();
        for (Circle place : places) {
            Side side = dice.side();
            if (!clutter.photos().isEmpty() && dice.chance(0.5)) {
                List<Vec2> keypoints = PhotoCutout.paste(dice.pick(clutter.photos()), side, picture, place, dice);
                pasted.add(SceneSample.Label.of(keypoints, new Box(0, 0, WIDTH, HEIGHT), side, true));
            } else {
                double distance = Math.max(
                        170, HAND_RADIUS_MM * optics.camera.intrinsics().fx() / place.radius());
                Vec3 direction = optics.directions[
                        ((int) place.centre().y()) * WIDTH
                                + (int) place.centre().x()];
                Figure figure = cast.figure(side, direction.times(distance), dice);
                figures.add(figure);
                if (spare > 0 && dice.chance(0.25)) {
                    spare--;
                    figures.add(cast.partner(figure, dice));
                }
            }
        }
        figures.forEach(figure -> SceneSample.Label.of(figure.hand(), optics.camera, shows(figure, figures))
                .ifPresent(labels::add));
        Picture before = picture.copy();
        painter.paint(picture, optics.camera, figures, Cast.lighting(dice));
        for (SceneSample.Label label : pasted) {
            Vec2 centre = label.circle().centre();
            boolean covered = before.sample(centre.x(), centre.y()) != picture.sample(centre.x(), centre.y());
            labels.add(new SceneSample.Label(label.circle(), label.up(), label.side(), label.certain() && !covered));
        }
        picture.soften(dice.between(0, 0.15));
        return new SceneSample(picture.expose(dice.between(0.8, 1.15), dice.scale(0.002, 0.01), dice.random()), labels);
    }

    /** Whether no more than half of a hand's keypoints are behind the other figures' hands and arms. */
    private static boolean shows(Figure figure, List<Figure> all) {
        List<Vec3> limbs = new ArrayList<>();
        for (Figure other : all) {
            Vec3[] keypoints = other.hand().keypoints();
            if (other.hand().pose().equals(figure.hand().pose())) {
                continue;
            }
            limbs.add(keypoints[Keypoint.MIDDLE_MCP.ordinal()]);
            for (double along = -40; along < Cast.ARM_MM; along += LIMB_RADIUS_MM / 2) {
                limbs.add(keypoints[0].plus(other.towardsElbow().times(along)));
            }
        }
        long hidden = Arrays.stream(figure.hand().keypoints())
                .filter(point -> limbs.stream()
                        .anyMatch(limb -> limb.norm() < point.norm()
                                && limb.distance(point.unit().times(limb.norm())) < LIMB_RADIUS_MM))
                .count();
        return hidden <= Keypoint.COUNT / 2;
    }

    private Picture backdrop(Optics optics, Dice dice) {
        Picture picture = new Picture(WIDTH, HEIGHT);
        if (clutter.panoramas().isEmpty() || dice.chance(0.12)) {
            clutter.fill(picture, dice.scale(50, 200), dice);
            return picture;
        }
        Panorama panorama = new Panorama(dice.pick(clutter.panoramas()));
        Vec3 level = dice.direction();
        Rotation turn = Rotation.looking(
                new Vec3(level.x(), 0.6 * level.y(), level.z()), dice.chance(0.4) ? Vec3.Y : dice.direction());
        double gain = dice.between(0.45, 1.15);
        Clutter.scan(picture, new Vec2(0, 0), WIDTH, (x, y) -> {
            Ray ray = new Ray(Vec3.ZERO, turn.apply(optics.directions[y * WIDTH + x]));
            picture.cover(x, y, gain * panorama.brightness(ray), 1);
        });
        return picture;
    }

    /** Circles apart from each other, most of them as small as a hand at arm's length is through a fisheye lens. */
    private static List<Circle> places(Dice dice) {
        List<Circle> places = new ArrayList<>();
        for (int tries = dice.chance(0.05) ? 0 : SceneSample.MAX_HANDS - 2; tries > 0; tries--) {
            Circle place = new Circle(anywhere(dice), dice.chance(0.75) ? dice.scale(12, 40) : dice.scale(30, 115));
            if (places.stream()
                    .allMatch(other -> other.centre().distance(place.centre()) > other.radius() + place.radius())) {
                places.add(place);
            }
        }
        return places;
    }

    private static Vec2 anywhere(Dice dice) {
        return new Vec2(dice.between(4, WIDTH - 4), dice.between(4, HEIGHT - 4));
    }
}
