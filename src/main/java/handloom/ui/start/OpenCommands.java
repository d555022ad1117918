package handloom.ui.start;

import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.ui.common.Commands;
import handloom.ui.common.FilePicker;

/** The File menu's ways to open and close a session. */
public record OpenCommands(SessionOpener opener, FilePicker files) {

    public void addTo(Commands commands) {
        Commands.Group group = commands.group(Commands.Heading.FILE);
        group.add(
                        "openFolder",
                        "Open recording folder…",
                        () -> files.pick(FilePicker.Kind.FOLDER, "Open a recording")
                                .ifPresent(opener::open))
                .keys("Shortcut+O");
        group.add(
                        "openFile",
                        "Open video or session…",
                        () -> files.pick(FilePicker.Kind.FILE, "Open a video or a session")
                                .ifPresent(opener::open))
                .keys("Shortcut+Shift+O");
        group.add("openCalibrated", "Open folder with a calibration…", this::pickWithCalibration);
        group.add("openSample", "Open the sample", () -> opener.open(SessionOpener.sample()));
        if (opener.current().get().isPresent()) {
            group.add(
                    "startOver",
                    "New session on this recording",
                    () -> opener.current().get().map(Session::source).ifPresent(opener::startOver));
            group.add("close", "Close, and show recent sessions", opener::closeCurrent)
                    .keys("Shortcut+W");
        }
    }

    private void pickWithCalibration() {
        files.pick(FilePicker.Kind.FOLDER, "Open a recording")
                .flatMap(folder -> files.pick(FilePicker.Kind.FILE, "Choose its calibration")
                        .map(calibration -> RecordingSource.of(folder, calibration)))
                .ifPresent(opener::open);
    }
}
