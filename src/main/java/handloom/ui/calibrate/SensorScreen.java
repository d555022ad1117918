package handloom.ui.calibrate;

import handloom.calibration.Fingertips;
import handloom.calibration.Registration;
import handloom.hand.Keypoint;
import handloom.ui.camera.CameraGrid;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.SkeletonOverlay;
import handloom.ui.common.Commands;
import handloom.ui.common.Fields;
import handloom.ui.common.Fxml;
import handloom.ui.common.Screen;
import handloom.ui.common.WindowContext;
import handloom.ui.editing.EditCommands;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;

/** The recording, in which fingertips are marked and the sensor's hands then appear, beside how well the two agree. */
final class SensorScreen extends BorderPane implements Screen {
    private final SensorViewModel model;

    @FXML
    private BorderPane stage;

    @FXML
    private ChoiceBox<Keypoint> finger;

    @FXML
    private Slider scrubber;

    @FXML
    private Label frame;

    @FXML
    private Label step;

    @FXML
    private Label advice;

    @FXML
    private TextField offset;

    @FXML
    private ProgressBar progress;

    @FXML
    private Label problem;

    @FXML
    private StackPane result;

    @FXML
    private Button leave;

    @FXML
    private Button track;

    @FXML
    private Button solve;

    @FXML
    private Button create;

    SensorScreen(
            SensorViewModel model, WindowContext context, Commands commands, Runnable goBack, Consumer<Path> open) {
        this.model = model;
        addCommands(commands);
        Fxml.load(this, "sensor", commands);
        FingertipTool tool = new FingertipTool(model);
        model.grid.tools().add(tool);
        model.grid
                .overlays()
                .addAll(List.of(new SkeletonOverlay(model.hands, DisplayOptions.from(context.settings())), tool));
        stage.setCenter(new CameraGrid(model.grid));
        Fields.offer(finger, Fingertips.ALL, FingertipTool::name, model.finger);
        scrubber.setMax(model.frameCount() - 1);
        scrubber.valueProperty().bindBidirectional(model.frame);
        frame.textProperty().bind(model.frame.asString("Frame %d"));
        offset.textProperty().bindBidirectional(model.offset);
        result.getChildren()
                .add(new SolutionPane(
                        model.registration.map(solved -> solved.map(Registration::solution)), model.frame::set));
        Jobs jobs = model.jobs;
        progress.progressProperty().bind(jobs.progress);
        progress.visibleProperty().bind(jobs.busy);
        problem.textProperty().bind(jobs.problem);
        Stream.of(track, solve, create, offset)
                .forEach(control -> control.disableProperty().bind(jobs.busy));
        create.visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> model.registration.get().isPresent(), model.registration));
        solve.visibleProperty().bind(create.visibleProperty().not());
        track.setOnAction(_ -> model.track());
        solve.setOnAction(_ -> model.solve());
        create.setOnAction(_ -> model.createSession(open));
        leave.setOnAction(_ -> goBack.run());
        model.registration.subscribe(this::guide);
    }

    private void addCommands(Commands commands) {
        Commands.Group marking = commands.group(Commands.Heading.EDIT);
        EditCommands.addHands(marking, model.side);
        marking.add("skipFinger", "Skip this fingertip", model::nextFinger).keys("S");
        Commands.Group go = commands.group(Commands.Heading.GO);
        go.add("previousFrame", "Previous frame", () -> model.step(-1)).keys("D", "Left");
        go.add("nextFrame", "Next frame", () -> model.step(1)).keys("F", "Right");
        go.add("leapBack", "Back a tenth of the recording", () -> model.leap(-1))
                .keys("C");
        go.add("leapOn", "On a tenth of the recording", () -> model.leap(1)).keys("V");
    }

    private void guide(Optional<Registration> registration) {
        step.setText(registration.isPresent() ? "2  Check and create the session" : "1  Mark fingertips");
        advice.setText(
                registration
                        .map(solved -> String.format(
                                Locale.ROOT,
                                "The sensor's clock reads %.3f s at the first frame. Scrub to see that its skeleton sits on the hand.",
                                solved.offsetSeconds()))
                        .orElse(
                                "In about ten different frames, click the fingertips in every view, thumb first. S skips a hidden one, V goes on, and Shift-click removes a mark. Or let the tracker find them."));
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
