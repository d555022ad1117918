package handloom.formats.rigs;

import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.geometry.Camera;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.Rigid;
import java.util.ArrayList;
import java.util.List;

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
        for (String key : tables(parent)) {
            Node table = parent.get(key);
            Node number = table.any("cam_id", "port");
            caliscope |= !number.isMissing();
            if (table.get("ignore").flag() && !table.has("translation")) {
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
                    new Rigid(
                            CameraFields.rotation(table.get("rotation")),
                            table.get("translation").vector())));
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
}
