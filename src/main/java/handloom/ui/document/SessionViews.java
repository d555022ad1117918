package handloom.ui.document;

import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.scene.SceneViewModel;

/** The view models of an open session that further panes and layers attach to. */
public record SessionViews(
        SessionViewModel document,
        FrameViewModel frame,
        CameraGridViewModel grid,
        DisplayOptions options,
        SceneViewModel scene) {
    /** The frame whose pictures are on screen, which may trail the playhead. */
    public int shownFrame() {
        return frame.shown().get().frame();
    }

    /** Has the cameras and the 3D pane draw their layers again. */
    public void redraw() {
        grid.redraw();
        scene.redraw();
    }
}
