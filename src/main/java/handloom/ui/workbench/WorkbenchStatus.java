package handloom.ui.workbench;

import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.document.SessionViewModel;
import handloom.ui.review.Overview;
import handloom.ui.review.ReviewViewModel;
import java.nio.file.Path;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** At the right of the status bar: the tracker's progress, how much is approved, and where the work is saved. */
final class WorkbenchStatus extends HBox {
    @FXML
    private Label tracking;

    @FXML
    private ProgressBar trackingBar;

    @FXML
    private Button stop;

    @FXML
    private Button resume;

    @FXML
    private Label approved;

    @FXML
    private ProgressBar approvedBar;

    @FXML
    private Label file;

    WorkbenchStatus(SessionViewModel document, ReviewViewModel review, Commands commands) {
        Fxml.load(this, "workbench-status", commands);
        // Whole percents, so that the bar is not laid out again for every frame.
        var percent = document.progress().map(progress -> 100 * progress.done() / Math.max(1, progress.total()));
        trackingBar.progressProperty().bind(percent.map(done -> done / 100.0));
        stop.visibleProperty().bind(stop.disableProperty().not());
        resume.visibleProperty().bind(resume.disableProperty().not());
        trackingBar.visibleProperty().bind(stop.visibleProperty().or(resume.visibleProperty()));
        tracking.visibleProperty().bind(trackingBar.visibleProperty());
        tracking.textProperty()
                .bind(document.progress().map(progress -> progress.running() ? "Tracking" : "Tracking stopped"));

        approvedBar.progressProperty().bind(review.overview().map(Overview::approvedShare));
        approved.textProperty()
                .bind(approvedBar.progressProperty().map(share -> (int) (100 * share.doubleValue()) + "% approved"));

        Path path = document.session().file();
        file.setText((document.session().readOnly() ? "Read-only: " : "Saved as you go: ") + path.getFileName());
        file.setTooltip(new Tooltip(path.toString()));
    }
}
