package handloom.ui.transfer;

import handloom.recording.RecordingSource;
import handloom.ui.common.Commands;
import handloom.ui.common.WindowContext;
import handloom.ui.document.SessionViewModel;
import java.util.function.Consumer;
public final class TransferCommands {
    public static void addTo(Commands commands, SessionViewModel document, WindowContext context, Consumer<RecordingSource> reopen) {}
}
