package handloom.ui.camera;

import handloom.geometry.Camera;
import handloom.hand.Hand;
import handloom.hand.Surface;
import handloom.render.Canvas3d;
import handloom.ui.common.Changes;
import handloom.ui.common.FirstPaint;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.common.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The skinned hands, half clear, rasterised through each lens in the background. */
public final class MeshOverlay implements Overlay {
    private static final int WIDEST = 960;
    private static final double OPACITY = 0.6;

    private final ObservableValue<HandsInRig> hands;
    private final DisplayOptions options;
    private final CameraGridViewModel grid;
    private final LatestJob job;
    private final List<Picture.Texture> textures;
    private List<Picture> layers = List.of();
    private @Nullable Canvas3d canvas;

    public MeshOverlay(
            ObservableValue<HandsInRig> hands, DisplayOptions options, CameraGridViewModel grid, Workers workers) {
        this.hands = hands;
        this.options = options;
        this.grid = grid;
        job = new LatestJob(workers);
        textures = grid.views().stream().map(_ -> new Picture.Texture()).toList();
        Changes.on(this::refresh, hands, options.meshes(), options.bare());
    }

    @Override
    public void paint(Sketch sketch) {
        if (sketch.camera() < layers.size()) {
            sketch.cover(textures.get(sketch.camera()).of(layers.get(sketch.camera())));
        }
    }

    private void refresh() {
        HandsInRig now = hands.getValue();
        if (options.shows(options.meshes()) && !now.hands().isEmpty()) {
            job.submit(() -> render(now), rendered -> {
                layers = rendered;
                grid.redraw();
            });
        } else {
            job.cancel();
            layers = List.of();
        }
    }

    private List<Picture> render(HandsInRig now) {
        Map<Hand, Surface> skins = new HashMap<>();
        List<Picture> rendered = new ArrayList<>();
        for (int index = 0; index < now.cameras().size(); index++) {
            Camera camera = now.cameras().get(index);
            int width = Math.min(WIDEST, camera.intrinsics().width());
            int height =
                    camera.intrinsics().height() * width / camera.intrinsics().width();
            Camera small =
                    new Camera(camera.name(), camera.intrinsics().resized(width, height), camera.cameraFromWorld());
            if (canvas == null) {
                canvas = new Canvas3d(small);
            }
            canvas.clear(small);
            for (Hand hand : now.shownIn(index)) {
                canvas.draw(
                        skins.computeIfAbsent(hand, FirstPaint.mesh()::pose),
                        Palette.argb(Palette.faded(Palette.of(hand.side()), OPACITY)));
            }
            Picture layer = new Picture(width, height, new int[width * height]);
            canvas.paint(layer.argb(), 0);
            rendered.add(layer);
        }
        return rendered;
    }
}
