package handloom.ui.calibrate;

import handloom.calibration.Procedure;
import handloom.ui.camera.CameraGrid;
import handloom.ui.common.Changes;
import handloom.ui.common.Fxml;
import handloom.ui.common.Prompts;
import handloom.ui.common.Screen;
import handloom.ui.common.WindowContext;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;

/** The cameras with their coverage, beside what to do next and how well the solution fits. */
final class CalibrationScreen extends BorderPane implements Screen {
    private final CalibrationViewModel model;

    @FXML
    private Label step;

    @FXML
    private Label advice;

    @FXML
    private ProgressBar progress;

    @FXML
    private Label gathered;

    @FXML
    private Label problem;

    @FXML
    private StackPane result;

    @FXML
    private Button leave;

    @FXML
    private Button more;

    @FXML
    private Button solve;

    @FXML
    private Button save;

    CalibrationScreen(CalibrationViewModel model, WindowContext context, Runnable goBack) {
        this.model = model;
        Fxml.load(this, "calibration");
        setCenter(new CameraGrid(model.grid));
        result.getChildren().add(new SolutionPane(model.solution, model::showFrame));
        Jobs jobs = model.jobs;
        progress.progressProperty().bind(jobs.progress);
        progress.visibleProperty().bind(jobs.busy.and(model.gathering.not().or(jobs.progress.greaterThanOrEqualTo(0))));
        problem.textProperty().bind(jobs.problem);
        gathered.visibleProperty().bind(model.gathering);
        gathered.textProperty().bind(model.distinct.asString("Distinct views: %d"));
        solve.visibleProperty().bind(model.gathering);
        solve.setOnAction(_ -> jobs.stop());
        more.visibleProperty().bind(Bindings.createBooleanBinding(() -> model.live() && !jobs.busy.get(), jobs.busy));
        more.setOnAction(_ -> model.gather());
        save.visibleProperty().bind(model.solution.map(Optional::isPresent));
        save.disableProperty().bind(jobs.busy.or(model.saved));
        save.setOnAction(_ -> model.save(context.sheets(), context.messages()));
        leave.setOnAction(_ -> {
            if (model.solution.get().isPresent() && !model.saved.get()) {
                context.sheets()
                        .ask(
                                "Close without saving?",
                                "This calibration has not been saved.",
                                new Prompts.Choice("Discard it", goBack));
            } else {
                goBack.run();
            }
        });
        Changes.on(this::guide, model.gathering, jobs.busy, model.solution, model.saved);
        model.gather();
    }

    private void guide() {
        boolean board = model.task.procedure() instanceof Procedure.WithBoard;
        if (model.gathering.get()) {
            say(
                    "1  Gather views",
                    !model.live()
                            ? "Looking for " + (board ? "the board" : "hands")
                                    + " in the recording. Green shows where it has been seen."
                            : board
                                    ? "Show the board to each camera, near and far, tilted every way, until its picture is green. Show it to neighbouring cameras together, and pause in each place. Then solve."
                                    : "Wave an open hand through all the space that the cameras share, for half a minute. Then solve.");
        } else if (model.solution.get().isPresent()) {
            say(
                    model.saved.get() ? "Saved" : "3  Check and save",
                    (model.saved.get()
                                    ? "The calibration is in "
                                    : "Choose a view to see its points, with outliers ringed. The calibration goes to ")
                            + model.task.file());
        } else if (model.jobs.busy.get()) {
            say("2  Solve", "Fitting all cameras together …");
        } else {
            say("No calibration yet", "Nothing was written.");
        }
    }

    private void say(String title, String text) {
        step.setText(title);
        advice.setText(text);
    }

    @Override
    public Node content() {
        return this;
    }

    @Override
    public void dispose() {
        model.jobs.close();
    }
}
