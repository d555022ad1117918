package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.formats.text.Numbers;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.node.StringNode;

/** The TOML of anipose (also written by FreeMoCap, Pose2Sim and SLEAP), and Caliscope's variant of it. */
public final class Anipose {
    private Anipose() {}

    static boolean recognises(Node root) {
        return !tables(root).isEmpty() || !tables(root.get("cameras")).isEmpty();
    }

    static Calibration read(Node root) {
        List<Camera> cameras = new ArrayList<>();
        boolean caliscope = false;
        Node parent = tables(root).isEmpty() ? root.get("cameras") : root;
        boolean posed = tables(parent).stream()
                .anyMatch(key -> !parent.get(key).any("rotation", "translation").isMissing());
        for (String key : tables(parent)) {
            Node table = parent.get(key);
            Node number = table.any("cam_id", "port");
            caliscope |= !number.isMissing();
            if (posed && table.get("ignore").flag() && !table.has("translation")) {
                continue;
            }
            Node distortions = table.get("distortions");
            Lens lens = table.get("fisheye").flag()
                    ? new KannalaBrandtLens(distortions.numbers(4))
                    : CameraFields.brown(distortions);
            cameras.add(new Camera(
                    table.get("name").text(number.isMissing() ? key : "cam_" + number.text()),
                    CameraFields.intrinsics(
                            table, table.get("size").numbers(2), CameraFields.pinhole(table.get("matrix")), lens),
                    posed
                            ? new Rigid(
                                    CameraFields.rotation(table.get("rotation")),
                                    table.get("translation").vector())
                            : Rigid.IDENTITY));
        }
        Calibration calibration = Calibration.of(root.file(), cameras);
        return caliscope ? calibration.fromMetres() : calibration.fromBoardUnits();
    }

    private static List<String> tables(Node parent) {
        return parent.keys().stream()
                .filter(key -> parent.get(key).has("matrix") || parent.get(key).has("distortions"))
                .sorted(Names.NATURAL)
                .toList();
    }

    /** Whether anipose has a model for every lens. */
    public static boolean canHold(List<Camera> cameras) {
        return cameras.stream()
                .map(camera -> camera.intrinsics().lens())
                .allMatch(lens -> lens instanceof BrownLens || lens instanceof KannalaBrandtLens);
    }

    /** In mm. The tables are numbered with equal digits, since aniposelib sorts their names as text. */
    public static String text(Rig rig) {
        StringBuilder toml = new StringBuilder();
        for (int i = 0; i < rig.size(); i++) {
            Camera camera = rig.cameras().get(i);
            Intrinsics k = camera.intrinsics();
            toml.append("[cam_" + (rig.size() > 10 && i < 10 ? "0" : "") + i + "]\nname = "
                    + StringNode.valueOf(camera.name()) + "\nsize = [" + k.width() + ", " + k.height() + "]\n");
            toml.append("matrix = [" + Numbers.list(k.fx(), 0, k.cx()) + ", " + Numbers.list(0, k.fy(), k.cy()) + ", "
                    + Numbers.list(0, 0, 1) + "]\n");
            if (k.lens() instanceof BrownLens brown) {
                double[] terms = CameraFields.trimmed(brown.coefficients(), 5);
                toml.append("distortions = " + Numbers.list(terms.length == 5 ? terms : brown.coefficients()) + "\n");
            } else if (k.lens() instanceof KannalaBrandtLens fisheye) {
                toml.append("distortions = " + Numbers.list(Arrays.copyOf(fisheye.coefficients(), 4))
                        + "\nfisheye = true\n");
            } else {
                throw new BadInputException(
                        "anipose has no model for the " + k.lens().name() + " lens of " + camera.name());
            }
            toml.append("rotation = " + list(camera.cameraFromWorld().rotation().vector()) + "\ntranslation = "
                    + list(camera.cameraFromWorld().translation()) + "\n\n");
        }
        return toml + "[metadata]\n";
    }

    private static String list(Vec3 vector) {
        return Numbers.list(vector.x(), vector.y(), vector.z());
    }
}
