package handloom.ui.scene;

import handloom.geometry.Camera;
import java.util.List;
import javafx.scene.Node;

/** Draws the skinned hands of the 3D pane on a clear layer. */
interface SkinRenderer {
    Node layer();

    /** The eye's image has the pane's size in points. The picture follows when it is ready. */
    void show(List<Figures.Skin> skins, Camera eye);
}
