package handloom.ui.scene;

/** Something in the 3D pane. When it changes, it calls {@link SceneViewModel#redraw}. */
public interface SceneContent {
    /** Called on the window's thread, so it only lists what to draw. */
    void addTo(Figures figures);
}
