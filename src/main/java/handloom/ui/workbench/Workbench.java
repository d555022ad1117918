package handloom.ui.workbench;

import handloom.geometry.Camera;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.ui.camera.CameraGrid;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Framing;
import handloom.ui.camera.MeshOverlay;
import handloom.ui.camera.SkeletonOverlay;
import handloom.ui.camera.ViewportModel;
import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.common.Screen;
import handloom.ui.common.Settings;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import handloom.ui.document.FrameViewModel;
import handloom.ui.document.SessionViewModel;
import handloom.ui.document.SessionViews;
import handloom.ui.editing.BoxOverlay;
import handloom.ui.editing.BoxTool;
import handloom.ui.editing.EditCommands;
import handloom.ui.editing.EditViewModel;
import handloom.ui.editing.HintViewModel;
import handloom.ui.editing.KeypointTool;
import handloom.ui.editing.MarkOverlay;
import handloom.ui.editing.PinOverlay;
import handloom.ui.editing.RangeEdits;
import handloom.ui.review.CropStripViewModel;
import handloom.ui.review.HandLane;
import handloom.ui.review.Overview;
import handloom.ui.review.ReviewPane;
import handloom.ui.review.ReviewViewModel;
import handloom.ui.scene.ScenePane;
import handloom.ui.scene.SceneViewModel;
import handloom.ui.timeline.TimelineCommands;
import handloom.ui.timeline.TimelinePane;
import handloom.ui.transfer.TransferCommands;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;

/** The screen of an open session: it makes the view models, and puts their panes together. */
public final class Workbench extends BorderPane implements Screen {
    private final SessionViewModel document;
    private final FrameViewModel frame;
    private final WorkbenchTools tools;
    private final WorkbenchStatus status;
    private final Analysis analysis;

    @FXML
    private SplitPane across;

    @FXML
    private SplitPane side;

    @FXML
    private TabPane tabs;

    /** @param reopen opens this session again, with its recording read in another way */
    public Workbench(Session session, WindowContext context, Commands commands, Consumer<RecordingSource> reopen) {
        Fxml.load(this, "workbench");
        document = new SessionViewModel(session, context.workers(), context.messages());
        Workers workers = document.workers();
        List<Camera> cameras = session.snapshot().rig().cameras();
        CameraGridViewModel grid = new CameraGridViewModel(cameras);
        DisplayOptions options = DisplayOptions.from(context.settings());
        frame = new FrameViewModel(document, grid, options);
        EditViewModel editing = new EditViewModel(document, frame, grid);
        ReviewViewModel review = new ReviewViewModel(document);
        SceneViewModel scene = new SceneViewModel(frame.hands(), cameras, grid::upInWorld);

        grid.overlays()
                .addAll(List.of(
                        new MeshOverlay(frame.hands(), options, grid, workers),
                        new SkeletonOverlay(frame.hands(), options),
                        new BoxOverlay(frame, editing, options),
                        new PinOverlay(frame, editing, options),
                        new MarkOverlay(frame, options)));
        if (!session.readOnly()) {
            grid.tools().add(new KeypointTool(document, frame, editing, options));
            grid.tools().add(new BoxTool(document, frame, editing, options));
        }
        for (Side hand : Side.values()) {
            document.timeline().lanes().add(new HandLane(hand, document, review, editing));
        }
        var untouched = review.overview().map(Overview::nothingTracked);
        scene.resting()
                .bind(untouched.flatMap(
                        rests -> document.hand().map(hand -> Optional.of(hand).filter(_ -> rests))));
        rememberTurns(grid, scene, context.settings());

        TransferCommands.addTo(commands, document, context, reopen);
        options.control(grid, commands);
        TimelineCommands.addTo(commands, document.timeline(), document.playback());
        EditCommands.addTo(commands, document, editing, new RangeEdits(document, grid, editing));
        review.addCommands(commands);

        across.getItems().add(0, new CameraGrid(grid));
        side.getItems().add(0, new ScenePane(scene, workers));
        tabs.getTabs()
                .add(new Tab(
                        "Review",
                        new ReviewPane(document, review, new CropStripViewModel(document, grid, options), options)));
        TimelinePane timeline = new TimelinePane(document.timeline(), document.playback(), commands);
        setBottom(timeline);
        across.setDividerPositions(0.61);
        side.setDividerPositions(0.47);
        context.settings()
                .remember("split.across", across.getDividers().getFirst().positionProperty());
        context.settings().remember("split.side", side.getDividers().getFirst().positionProperty());
        analysis = new Analysis(
                new SessionViews(document, frame, grid, options, scene),
                context,
                new SideTabs(side, tabs),
                timeline,
                commands);
        tools = new WorkbenchTools(
                new HintViewModel(document, editing, untouched, review.doubts().map(doubts -> !doubts.isEmpty())),
                commands);
        status = new WorkbenchStatus(document, review, commands);
        session.startTracking();
    }

    public SessionViewModel document() {
        return document;
    }

    public FrameViewModel frame() {
        return frame;
    }

    @Override
    public Node content() {
        return this;
    }

    @Override
    public Node tools() {
        return tools;
    }

    @Override
    public Node status() {
        return status;
    }

    @Override
    public void dispose() {
        analysis.dispose();
        document.dispose();
    }

    private void rememberTurns(CameraGridViewModel grid, SceneViewModel scene, Settings settings) {
        for (ViewportModel view : grid.views()) {
            String key = "turns." + document.session().file() + "." + view.name();
            view.reframe(framing -> framing.turnedTo((int) settings.number(key, 0)));
            view.framing().map(Framing::quarterTurns).subscribe((_, turns) -> {
                settings.put(key, turns);
                scene.redraw();
            });
        }
    }
}
