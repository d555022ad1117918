package handloom.ui.camera;

/** Something drawn over the pictures. When it changes, it calls {@link CameraGridViewModel#redraw}. */
public interface Overlay {
    /** Called for each view in turn. */
    void paint(Sketch sketch);
}
