package handloom.ui.timeline;

import handloom.ui.common.Commands;

/** Playing, stepping, selecting and zooming in time. */
public final class TimelineCommands {
    private static final int LEAP = 10;

    private TimelineCommands() {}

    public static void addTo(Commands commands, TimelineViewModel model, Playback playback) {
        Commands.Group play = commands.group(Commands.Heading.GO);
        play.add("play", "Play or pause", () -> playback.toggle(1)).keys("Space");
        play.add("playBackwards", "Play backwards", () -> playback.toggle(-1)).keys("Shift+Space");
        play.toggle("loop", "Loop the selection", playback.looping()).keys("L");
        play.add("slower", "Slower", () -> playback.changeSpeed(-1)).keys("Down");
        play.add("faster", "Faster", () -> playback.changeSpeed(1)).keys("Up");

        Commands.Group step = commands.group(Commands.Heading.GO);
        step.add("previousFrame", "Previous frame", () -> playback.step(-1)).keys("D", "Left");
        step.add("nextFrame", "Next frame", () -> playback.step(1)).keys("F", "Right");
        step.add("leapBack", "Back 10 frames", () -> playback.step(-LEAP)).keys("C");
        step.add("leapForward", "Forward 10 frames", () -> playback.step(LEAP)).keys("V");
        step.add("firstFrame", "First frame", () -> playback.goTo(0)).keys("Home");
        step.add("lastFrame", "Last frame", () -> playback.goTo(model.frameCount()))
                .keys("End");

        Commands.Group select = commands.group(Commands.Heading.GO);
        select.add("selectFrom", "Select from here", model::selectFromHere).keys("Q");
        select.add("selectTo", "Select to here", model::selectToHere).keys("W");
        select.add("selectAll", "Select all frames", model::selectAll).keys("Shortcut+A");

        Commands.Group zoom = commands.group(Commands.Heading.VIEW);
        zoom.add(
                        "timeIn",
                        "Zoom the timeline in",
                        () -> model.zoom(2, model.playhead().get() + 0.5))
                .keys("Page Up");
        zoom.add(
                        "timeOut",
                        "Zoom the timeline out",
                        () -> model.zoom(0.5, model.playhead().get() + 0.5))
                .keys("Page Down");
    }
}
