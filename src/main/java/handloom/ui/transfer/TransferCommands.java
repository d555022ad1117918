package handloom.ui.transfer;

import handloom.formats.Pairing;
import handloom.formats.Recordings;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.ui.common.Commands;
import handloom.ui.common.Sheets;
import handloom.ui.common.WindowContext;
import handloom.ui.document.SessionViewModel;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Export, import and camera pairing in the File menu. */
public final class TransferCommands {
    private TransferCommands() {}

    /** Also shows the pairing of a session with no work in it, where names did not settle it. */
    public static void addTo(
            Commands commands, SessionViewModel document, WindowContext context, Consumer<RecordingSource> reopen) {
        Sheets sheets = context.sheets();
        Session session = document.session();
        Consumer<Pairing> showPairing = pairing ->
                sheets.show(new PairingSheet(new PairingViewModel(session.source(), pairing, reopen), sheets::close));
        Commands.Group group = commands.group(Commands.Heading.FILE);
        ExportViewModel export = new ExportViewModel(document, context.files());
        ExportSheet exportSheet = new ExportSheet(export, document, sheets::close);
        group.add("export", "Export…", () -> {
                    export.edit();
                    sheets.show(exportSheet);
                })
                .keys("Shortcut+E");
        if (session.readOnly()) {
            return;
        }
        group.add(
                        "import",
                        "Import boxes…",
                        () -> sheets.show(
                                new ImportSheet(new ImportViewModel(document, context.files()), sheets::close)))
                .keys("Shortcut+I");
        group.add(
                "pairing",
                "Pair cameras and set offsets…",
                () -> document.workers().submit(() -> Recordings.pairing(session.source()), showPairing));
        if (Stream.of(Side.values())
                .allMatch(side -> session.snapshot().trackedFrames(side).isEmpty())) {
            document.workers()
                    .submit(
                            () -> Optional.of(Recordings.pairing(session.source()))
                                    .filter(Pairing::guessed),
                            guessed -> guessed.ifPresent(showPairing));
        }
    }
}
