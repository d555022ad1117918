package handloom.ui.workbench;

import handloom.ui.common.Commands;
import handloom.ui.common.WindowContext;
import handloom.ui.document.SessionViewModel;
import handloom.ui.document.SessionViews;
import handloom.ui.evaluate.EvaluationPane;
import handloom.ui.evaluate.EvaluationViewModel;
import handloom.ui.evaluate.TruthViewModel;
import handloom.ui.inspect.CoveragePane;
import handloom.ui.inspect.InspectorPane;
import handloom.ui.inspect.InspectorViewModel;
import handloom.ui.inspect.Layers;
import handloom.ui.inspect.Networks;
import handloom.ui.plots.PlotsPane;
import handloom.ui.plots.PlotsViewModel;
import handloom.ui.runs.RunsPane;
import handloom.ui.runs.RunsViewModel;
import handloom.ui.timeline.TimelinePane;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** The Analyse menu. All that it offers starts closed, and builds, loads and computes nothing until it is opened. */
final class Analysis {
    private final SideTabs tabs;
    private final Networks networks;
    private @Nullable PlotsPane plots;

    Analysis(SessionViews views, WindowContext context, SideTabs tabs, TimelinePane timeline, Commands commands) {
        this.tabs = tabs;
        SessionViewModel document = views.document();
        networks = new Networks(document.session().recording(), context.workers());
        TruthViewModel truth = new TruthViewModel(document, context);
        InspectorViewModel inspector = new InspectorViewModel(document, networks);
        RunsViewModel runs = new RunsViewModel(document);

        Commands.Group panes = commands.group(Commands.Heading.ANALYSE);
        tabs.add(panes, "inspector", "Inspector", shown -> new InspectorPane(inspector, shown))
                .keys("F2");
        BooleanProperty plotted = new SimpleBooleanProperty();
        panes.toggle("plots", "Plots", plotted).keys("F3");
        plotted.subscribe((_, _) -> {
            if (plots == null) {
                plots = new PlotsPane(new PlotsViewModel(document, networks, truth, context.settings(), plotted));
                timeline.getChildren().add(plots);
            }
        });
        tabs.add(panes, "runs", "Runs", _ -> new RunsPane(runs, context.files()))
                .keys("F4");
        tabs.add(
                        panes,
                        "evaluation",
                        "Evaluation",
                        shown -> new EvaluationPane(new EvaluationViewModel(document, truth, context, shown)))
                .keys("F5");
        tabs.add(panes, "coverage", "Coverage", shown -> new CoveragePane(views, shown))
                .keys("F6");

        new Layers(views, inspector, truth, runs.comparedRun()).addTo(commands.group(Commands.Heading.ANALYSE));
        runs.addTo(commands.group(Commands.Heading.ANALYSE));
        commands.group(Commands.Heading.ANALYSE).add("chooseTruth", "Choose the truth…", truth::pick);
    }

    void dispose() {
        tabs.giveRoomBack();
        networks.close();
    }
}
