package handloom.ui.camera;

import handloom.ui.common.Changes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** Lays the views out as large as they can be, or one large with the rest beside it. */
public final class CameraGrid extends Region {
    private static final double GAP = 2;
    private static final double SIDE_SHARE = 0.22;

    private final CameraGridViewModel model;

    public CameraGrid(CameraGridViewModel model) {
        this.model = model;
        getStyleClass().add("camera-grid");
        for (ViewportModel view : model.views()) {
            getChildren().add(new CameraViewport(model, view));
            view.framing().subscribe((before, after) -> {
                if (before.quarterTurns() != after.quarterTurns()) {
                    requestLayout();
                }
            });
        }
        Changes.on(this::requestLayout, model.enlarged(), model.active());
        setMinSize(240, 180);
    }

    @Override
    protected void layoutChildren() {
        List<Node> views = new ArrayList<>(getChildren());
        if (model.enlarged().get() && views.size() > 1) {
            double split = snapSizeX(getWidth() * (1 - SIDE_SHARE));
            tile(List.of(views.remove(model.active().get())), 1, 0, split - GAP);
            tile(views, views.size() > 8 ? 2 : 1, split, getWidth() - split);
        } else {
            int columns = IntStream.rangeClosed(1, views.size())
                    .boxed()
                    .max(Comparator.comparingDouble(this::shownArea))
                    .orElseThrow();
            tile(views, columns, 0, getWidth());
        }
    }

    private double shownArea(int columns) {
        double width = getWidth() / columns;
        double height = getHeight() / rows(model.views().size(), columns);
        return model.views().stream()
                .mapToDouble(view -> view.framing().get().aspect())
                .map(aspect -> Math.pow(Math.min(width, height * aspect), 2) / aspect)
                .sum();
    }

    private static int rows(int count, int columns) {
        return (count + columns - 1) / columns;
    }

    private void tile(List<Node> views, int columns, double left, double width) {
        double across = (width + GAP) / columns;
        double down = (getHeight() + GAP) / rows(views.size(), columns);
        for (int i = 0; i < views.size(); i++) {
            int row = i / columns;
            views.get(i)
                    .resizeRelocate(
                            snapPositionX(left + i % columns * across),
                            snapPositionY(row * down),
                            Math.floor(across - GAP),
                            Math.floor(down - GAP));
        }
    }
}
