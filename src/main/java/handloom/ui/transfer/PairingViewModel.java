package handloom.ui.transfer;

import handloom.BadInputException;
import handloom.formats.Pairing;
import handloom.recording.RecordingSource;
import handloom.ui.common.Fields;
import handloom.ui.common.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Which calibration entry and frame offset each camera has. */
final class PairingViewModel {
    private static final int LARGEST_OFFSET = 1_000_000;

    private final RecordingSource source;
    private final Pairing pairing;
    private final Consumer<RecordingSource> reopen;
    private final List<CameraRow> rows;
    private final StringProperty problem = new SimpleStringProperty("");

    record CameraRow(String camera, StringProperty entry, StringProperty offset) {}

    PairingViewModel(RecordingSource source, Pairing pairing, Consumer<RecordingSource> reopen) {
        this.source = source;
        this.pairing = pairing;
        this.reopen = reopen;
        rows = pairing.entryOfCamera().entrySet().stream()
                .map(pair -> new CameraRow(
                        pair.getKey(),
                        new SimpleStringProperty(pair.getValue()),
                        new SimpleStringProperty(source.frameOffsets()
                                .getOrDefault(pair.getKey(), 0)
                                .toString())))
                .toList();
        // An entry serves one camera, so taking another camera's gives it this one's.
        for (CameraRow row : rows) {
            row.entry.subscribe((before, after) -> rows.stream()
                    .filter(other -> !other.equals(row) && after.equals(other.entry.get()))
                    .forEach(other -> other.entry.set(before)));
        }
    }

    List<CameraRow> rows() {
        return rows;
    }

    List<String> entries() {
        return pairing.entries();
    }

    String explanation() {
        if (rows.isEmpty()) {
            return "This recording has no calibration, so there is nothing to pair.";
        }
        return (pairing.guessed()
                        ? "The cameras' names are not in the calibration, so they were paired in order. "
                        : "")
                + "With an offset of 2, frame 0 is that camera's picture 2. A change tracks all frames again, except approved ones.";
    }

    StringProperty problem() {
        return problem;
    }

    /** Whether the dialog is done with. */
    boolean apply() {
        Map<String, String> entries = new LinkedHashMap<>();
        Map<String, Integer> offsets = new LinkedHashMap<>();
        try {
            for (CameraRow row : rows) {
                entries.put(row.camera, row.entry.get());
                offsets.put(row.camera, (int)
                        Fields.whole("The offset of " + row.camera, row.offset.get(), -LARGEST_OFFSET, LARGEST_OFFSET));
            }
        } catch (BadInputException e) {
            problem.set(Words.of(e));
            return false;
        }
        offsets.values().removeIf(offset -> offset == 0);
        reopen.accept(new RecordingSource(source.path(), source.calibration(), source.cameras(), entries, offsets));
        return true;
    }
}
