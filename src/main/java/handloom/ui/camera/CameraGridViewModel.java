package handloom.ui.camera;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The views of a rig, with what is drawn over them and what the mouse does in them. It needs no session. */
public final class CameraGridViewModel {
    private final List<Camera> cameras;
    private final List<ViewportModel> views;
    private final ObservableList<Overlay> overlays = FXCollections.observableArrayList();
    private final List<Tool> tools = new ArrayList<>();
    private final IntegerProperty active = new SimpleIntegerProperty();
    private final BooleanProperty enlarged = new SimpleBooleanProperty();
    private final BooleanProperty dragging = new SimpleBooleanProperty();
    private final IntegerProperty redraws = new SimpleIntegerProperty();
    private int chosen;

    public CameraGridViewModel(List<Camera> cameras) {
        this.cameras = cameras;
        views = IntStream.range(0, cameras.size())
                .mapToObj(i -> ViewportModel.of(
                        i,
                        cameras.get(i).name(),
                        cameras.get(i).intrinsics().width(),
                        cameras.get(i).intrinsics().height()))
                .toList();
    }

    public List<ViewportModel> views() {
        return views;
    }

    /** Painted in order. */
    public ObservableList<Overlay> overlays() {
        return overlays;
    }

    /** The first tool that wants a press gets it. */
    public List<Tool> tools() {
        return tools;
    }

    /** The view that commands act on: the one under the mouse or, so that menus work too, the one last clicked. */
    public IntegerProperty active() {
        return active;
    }

    void choose(int view) {
        chosen = view;
        active.set(view);
    }

    /** The mouse is over a view, or with none has left them. An enlarged view stays the active one. */
    void hover(OptionalInt view) {
        if (enlarged.get()) {
            chosen = active.get();
        } else {
            active.set(view.orElse(chosen));
        }
    }

    public ViewportModel activeView() {
        return views.get(active.get());
    }

    /** Whether the active view fills most of the grid. */
    public BooleanProperty enlarged() {
        return enlarged;
    }

    /** True while a tool has the mouse. Setting it to false calls the drag off. */
    public BooleanProperty dragging() {
        return dragging;
    }

    /** Says that an overlay has something new to show. */
    public void redraw() {
        redraws.set(redraws.get() + 1);
    }

    IntegerProperty redraws() {
        return redraws;
    }

    public void fitAll() {
        views.forEach(view -> view.reframe(Framing::fitted));
    }

    public void turnActive(int quarters) {
        activeView().reframe(framing -> framing.turnedTo(framing.quarterTurns() + quarters));
    }

    /** Turns every view so that up is most nearly what it is in the active one. A calibration knows no gravity. */
    public void turnAllLikeActive() {
        Vec3 up = upInWorld(active.get(), activeView().framing().get().quarterTurns());
        for (ViewportModel view : views) {
            int best = IntStream.range(0, 4)
                    .boxed()
                    .max(Comparator.comparingDouble(
                            turns -> upInWorld(view.index(), turns).dot(up)))
                    .orElseThrow();
            view.reframe(framing -> framing.turnedTo(best));
        }
    }

    /** The direction in the world that points up on screen, on average over the views as they are turned now. */
    public Vec3 upInWorld() {
        Vec3[] ups = views.stream()
                .map(view -> upInWorld(view.index(), view.framing().get().quarterTurns()))
                .toArray(Vec3[]::new);
        return Vec3.mean(ups).norm() > 0.2 ? Vec3.mean(ups) : ups[0];
    }

    private Vec3 upInWorld(int camera, int quarterTurns) {
        Vec2 up = Framing.turn(new Vec2(0, -1), 4 - quarterTurns);
        return cameras.get(camera).cameraFromWorld().rotation().inverse().apply(new Vec3(up.x(), up.y(), 0));
    }
}
