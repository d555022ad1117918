package handloom.ui.inspect;

import handloom.geometry.Camera;
import handloom.geometry.Rotation;
import handloom.ui.camera.Framing;
import handloom.ui.common.Changes;
import handloom.ui.common.Fxml;
import handloom.ui.common.LatestJob;
import handloom.ui.document.SessionViews;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The map of how many cameras see each direction, with the distance to choose. */
public final class CoveragePane extends VBox {
    @FXML
    private Slider distance;

    @FXML
    private Label distanceText;

    public CoveragePane(SessionViews views, ObservableValue<Boolean> shown) {
        Fxml.load(this, "coverage");
        CoverageCanvas canvas = new CoverageCanvas(views);
        setVgrow(canvas, Priority.ALWAYS);
        getChildren().add(canvas);
        LatestJob job = new LatestJob(views.document().workers());
        ObservableValue<Long> centimetres = distance.valueProperty().map(value -> Math.round(value.doubleValue()));
        distanceText.textProperty().bind(centimetres.map(value -> value + " cm from the middle of the cameras"));
        Runnable update = () -> {
            if (shown.getValue()) {
                List<Camera> cameras = views.document().snapshot().get().rig().cameras();
                Rotation heading = views.scene().heading();
                double distanceMm = 10.0 * centimetres.getValue();
                job.submit(() -> CoverageCanvas.Drawing.of(cameras, heading, distanceMm), canvas::show);
            }
        };
        Changes.on(
                update,
                shown,
                centimetres,
                views.document()
                        .snapshot()
                        .map(snapshot -> snapshot.calibration().mmPerUnit()));
        views.grid().views().forEach(view -> Changes.on(update, view.framing().map(Framing::quarterTurns)));
        views.frame().hands().when(shown).subscribe(_ -> canvas.repaint());
    }
}
