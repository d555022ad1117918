package handloom.ui.camera;

import handloom.ui.common.Changes;
import handloom.ui.common.Commands;
import handloom.ui.common.Settings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * How the views are shown.
 *
 * @param bare hides all overlays for a look at the pixels; it is not remembered, as it would look like lost work
 */
public record DisplayOptions(
        BooleanProperty boxes,
        BooleanProperty skeletons,
        BooleanProperty meshes,
        BooleanProperty bare,
        BooleanProperty lift,
        BooleanProperty follow) {
    public static DisplayOptions from(Settings settings) {
        return new DisplayOptions(
                settings.flag("show.boxes", true),
                settings.flag("show.skeletons", true),
                settings.flag("show.meshes", false),
                new SimpleBooleanProperty(),
                settings.flag("show.lift", false),
                new SimpleBooleanProperty());
    }

    public boolean shows(BooleanProperty overlay) {
        return overlay.get() && !bare.get();
    }

    /** Adds the commands that change these options and the framing of a grid. */
    public void control(CameraGridViewModel grid, Commands commands) {
        Changes.on(grid::redraw, boxes, skeletons, meshes, bare);
        follow.subscribe((_, after) -> {
            if (!after) {
                grid.fitAll();
            }
        });
        Commands.Group show = commands.group(Commands.Heading.VIEW);
        show.toggle("boxes", "Boxes", boxes).keys("B");
        show.toggle("skeletons", "Skeletons", skeletons).keys("K");
        show.toggle("meshes", "Meshes", meshes).keys("M");
        show.toggle("bare", "Hide all overlays", bare).keys("H");
        show.toggle("lift", "Lift dark footage", lift).keys("N");

        Commands.Group frame = commands.group(Commands.Heading.VIEW);
        frame.toggle("follow", "Follow the hand", follow).keys("Z");
        frame.toggle("enlarge", "Enlarge this view", grid.enlarged()).keys("Enter");
        frame.add("fit", "Fit all views", () -> {
                    follow.set(false);
                    grid.fitAll();
                })
                .keys("0");
        frame.add("turn", "Turn this view", () -> grid.turnActive(1)).keys("T");
        frame.add("turnAll", "Turn the others to match", grid::turnAllLikeActive)
                .keys("Shift+T");
    }
}
