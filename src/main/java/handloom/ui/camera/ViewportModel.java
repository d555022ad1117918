package handloom.ui.camera;

import handloom.ui.common.Picture;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * What one camera's viewport shows.
 *
 * @param index the camera's position in its rig
 * @param remark a few words beside the name, such as a frame rate
 */
public record ViewportModel(
        int index,
        String name,
        ObjectProperty<Optional<Picture>> picture,
        ObjectProperty<Framing> framing,
        StringProperty remark) {
    public static ViewportModel of(int index, String name, int width, int height) {
        return new ViewportModel(
                index,
                name,
                new SimpleObjectProperty<>(Optional.empty()),
                new SimpleObjectProperty<>(Framing.whole(width, height)),
                new SimpleStringProperty(""));
    }

    /** Unrelated stills differ in size, and each is then shown whole. */
    public void show(Optional<Picture> next) {
        next.filter(shown -> shown.width() != framing.get().imageWidth()
                        || shown.height() != framing.get().imageHeight())
                .ifPresent(shown -> reframe(
                        old -> Framing.whole(shown.width(), shown.height()).turnedTo(old.quarterTurns())));
        picture.set(next);
    }

    public void reframe(UnaryOperator<Framing> change) {
        framing.set(change.apply(framing.get()));
    }
}
