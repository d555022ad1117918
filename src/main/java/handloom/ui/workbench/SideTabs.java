package handloom.ui.workbench;

import handloom.ui.common.Command;
import handloom.ui.common.Commands;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Tabs beside the annotator's own that are built when first opened, and borrow room from the 3D pane while in front. */
final class SideTabs {
    private static final double SCENE_SHARE = 0.3;

    private final SplitPane.Divider divider;
    private final TabPane tabs;
    private double lentFrom = Double.NaN;

    SideTabs(SplitPane side, TabPane tabs) {
        this.divider = side.getDividers().getFirst();
        this.tabs = tabs;
        tabs.getTabs().forEach(tab -> tab.setClosable(false));
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.SELECTED_TAB);
        tabs.getSelectionModel().selectedItemProperty().subscribe((_, front) -> {
            if (front == null || !front.isClosable()) {
                giveRoomBack();
            } else if (Double.isNaN(lentFrom)) {
                lentFrom = divider.getPosition();
                divider.setPosition(Math.min(lentFrom, SCENE_SHARE));
            }
        });
    }

    /** Adds the command that brings a tab to the front, or closes it when it is there. The pane is told when it shows. */
    Command add(Commands.Group group, String id, String title, Function<ObservableValue<Boolean>, Node> pane) {
        Tab tab = new Tab(title);
        return group.choice(id, title, tab.selectedProperty(), () -> {
            if (tab.isSelected()) {
                tabs.getTabs().remove(tab);
                return;
            }
            if (tab.getContent() == null) {
                tab.setContent(pane.apply(tab.selectedProperty()));
            }
            if (!tabs.getTabs().contains(tab)) {
                tabs.getTabs().add(tab);
            }
            tabs.getSelectionModel().select(tab);
        });
    }

    void giveRoomBack() {
        if (!Double.isNaN(lentFrom)) {
            divider.setPosition(lentFrom);
            lentFrom = Double.NaN;
        }
    }
}
