package handloom.ui.transfer;

import handloom.BadInputException;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.recording.Recording;
import handloom.session.Span;
import handloom.ui.common.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The options of an export, as they are being typed. */
final class ExportForm {
    final ObjectProperty<ExportFormat> format = new SimpleObjectProperty<>(ExportFormat.COCO);
    final StringProperty first = new SimpleStringProperty();
    final StringProperty last = new SimpleStringProperty();
    final StringProperty stride = new SimpleStringProperty("1");
    final BooleanProperty approvedOnly = new SimpleBooleanProperty();
    final Map<String, BooleanProperty> cameras = new LinkedHashMap<>();
    final ObjectProperty<ExportOptions.BoxShape> shape = new SimpleObjectProperty<>(ExportOptions.DEFAULT.shape());
    final BooleanProperty images = new SimpleBooleanProperty();
    final ObjectProperty<ExportOptions.Split> split = new SimpleObjectProperty<>(ExportOptions.DEFAULT.split());
    final StringProperty seed = new SimpleStringProperty(Long.toString(ExportOptions.DEFAULT.seed()));
    final BooleanProperty undistort = new SimpleBooleanProperty();
    final BooleanProperty fixedMargin = new SimpleBooleanProperty();

    private final int lastFrame;

    /** Starts with all frames and cameras. */
    ExportForm(Recording recording) {
        lastFrame = recording.frameCount() - 1;
        cover(new Span(0, lastFrame));
        recording.rig().cameras().forEach(camera -> cameras.put(camera.name(), new SimpleBooleanProperty(true)));
    }

    void cover(Span frames) {
        first.set(Integer.toString(frames.first()));
        last.set(Integer.toString(frames.last()));
    }

    /** With its dot, or nothing for a folder. */
    String ending() {
        String ending = format.get().ending(options(null, 1, List.of(), 0, false));
        return ending.isEmpty() ? "" : "." + ending;
    }

    /** Throws a line that names the field at fault. What the format does not take is left at its default. */
    ExportOptions options(boolean overwrite) {
        int from = (int) Fields.whole("The first frame", first.get(), 0, lastFrame);
        Span range = new Span(from, (int) Fields.whole("The last frame", last.get(), from, lastFrame));
        List<String> chosen = cameras.entrySet().stream()
                .filter(camera -> camera.getValue().get() || !takes(ExportOptions.Choice.CAMERAS))
                .map(Map.Entry::getKey)
                .toList();
        if (chosen.isEmpty()) {
            throw new BadInputException("Choose at least one camera.");
        }
        return options(
                range,
                (int) Fields.whole("The stride", stride.get(), 1, lastFrame + 1L),
                chosen.size() == cameras.size() ? List.of() : chosen,
                takes(ExportOptions.Choice.SPLIT) ? Fields.whole("The seed", seed.get(), 0, Integer.MAX_VALUE) : 0,
                overwrite);
    }

    private ExportOptions options(
            @Nullable Span range, int every, List<String> chosen, long splitSeed, boolean overwrite) {
        return new ExportOptions(
                range,
                every,
                chosen,
                approvedOnly.get(),
                takes(ExportOptions.Choice.BOX_SHAPE) ? shape.get() : ExportOptions.DEFAULT.shape(),
                takes(ExportOptions.Choice.IMAGES) && images.get(),
                takes(ExportOptions.Choice.SPLIT) ? split.get() : ExportOptions.DEFAULT.split(),
                splitSeed,
                takes(ExportOptions.Choice.UNDISTORT) && undistort.get(),
                takes(ExportOptions.Choice.FIXED_MARGIN) && fixedMargin.get(),
                overwrite);
    }

    private boolean takes(ExportOptions.Choice choice) {
        return format.get().takes(choice);
    }
}
