package handloom.ui.scene;

import handloom.geometry.Camera;
import handloom.render.Canvas3d;
import handloom.ui.common.FirstPaint;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.common.Workers;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** For machines without JavaFX 3D. It draws coarsely while things move, and with smooth edges once they rest. */
final class CpuSkinRenderer implements SkinRenderer {
    private static final int FINE_PIXELS_PER_POINT = 2;

    private final ImageView view = new ImageView();
    private final Picture.Texture coarse = new Picture.Texture();
    private final Picture.Texture fine = new Picture.Texture();
    private final PauseTransition rest = new PauseTransition(Duration.millis(200));
    private final LatestJob job;
    private @Nullable Canvas3d canvas;

    CpuSkinRenderer(Workers workers) {
        job = new LatestJob(workers);
    }

    @Override
    public Node layer() {
        return view;
    }

    @Override
    public void show(List<Figures.Skin> skins, Camera eye) {
        show(skins, eye, 1, coarse);
        rest.setOnFinished(_ -> show(skins, eye, FINE_PIXELS_PER_POINT, fine));
        rest.playFromStart();
    }

    private void show(List<Figures.Skin> skins, Camera eye, int pixelsPerPoint, Picture.Texture texture) {
        job.submit(() -> render(skins, eye, pixelsPerPoint), picture -> {
            view.setImage(texture.of(picture));
            view.setFitWidth(eye.intrinsics().width());
            view.setFitHeight(eye.intrinsics().height());
        });
    }

    private Picture render(List<Figures.Skin> skins, Camera eye, int pixelsPerPoint) {
        int width = pixelsPerPoint * eye.intrinsics().width();
        int height = pixelsPerPoint * eye.intrinsics().height();
        Camera camera = new Camera(eye.name(), eye.intrinsics().resized(width, height), eye.cameraFromWorld());
        if (canvas == null) {
            canvas = new Canvas3d(camera);
        }
        canvas.clear(camera);
        for (Figures.Skin skin : skins) {
            canvas.draw(FirstPaint.mesh().pose(skin.hand()), Palette.argb(skin.colour()));
        }
        Picture picture = new Picture(width, height, new int[width * height]);
        canvas.paint(picture.argb(), 0);
        return picture;
    }
}
