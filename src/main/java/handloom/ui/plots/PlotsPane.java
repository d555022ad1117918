package handloom.ui.plots;

import handloom.hand.HandPose;
import handloom.hand.Skeleton;
import handloom.ui.common.Changes;
import handloom.ui.common.Fxml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A button for each measure over the plots that are chosen. The more plots, the lower each. */
public final class PlotsPane extends VBox {
    private static final double PLOT_HEIGHT = 58;
    private static final double LEAST_PLOT_HEIGHT = 34;
    private static final double ROOM = 144;

    @FXML
    private HBox buttons;

    @FXML
    private ChoiceBox<String> angle;

    public PlotsPane(PlotsViewModel model) {
        Fxml.load(this, "plots");
        visibleProperty().bind(model.shown);
        managedProperty().bind(model.shown);
        List<PlotCanvas> canvases = new ArrayList<>();
        Runnable share = () -> {
            long count = model.plots.stream().filter(plot -> plot.chosen.get()).count();
            canvases.forEach(canvas ->
                    canvas.setMinHeight(Math.clamp(Math.floor(ROOM / count), LEAST_PLOT_HEIGHT, PLOT_HEIGHT)));
        };
        for (Plot plot : model.plots) {
            ToggleButton button = new ToggleButton(plot.measure.button);
            button.setId(plot.measure.id() + "-button");
            button.setFocusTraversable(false);
            button.selectedProperty().bindBidirectional(plot.chosen);
            buttons.getChildren().add(buttons.getChildren().indexOf(angle), button);
            canvases.add(new PlotCanvas(plot, model));
            Changes.on(share, plot.chosen);
            if (plot.measure == Measure.ANGLE) {
                angle.visibleProperty().bind(plot.chosen);
            }
        }
        getChildren().addAll(canvases);
        share.run();
        IntStream.range(0, HandPose.ANGLES)
                .forEach(i -> angle.getItems().add(Skeleton.angleName(i).replace('_', ' ')));
        angle.getSelectionModel().select(model.angle.get());
        model.angle.bind(angle.getSelectionModel().selectedIndexProperty());
    }
}
