package handloom.ui.live;

import handloom.live.Cameras;
import handloom.live.Health;
import handloom.live.Source;
import handloom.recording.CaptureMode;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Picture;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The newest picture of one source, and its size and rate or what is wrong with it. */
final class SourcePreview {
    private final Workers serial;
    private final LatestJob job;
    private final ObjectProperty<Optional<Picture>> picture = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty state = new SimpleStringProperty("");
    private Optional<Source> wanted = Optional.empty();

    /** Only the serial workers touch it. */
    private @Nullable Cameras cameras;

    private record Look(Optional<Picture> picture, Cameras.Status status) {}

    SourcePreview(Workers serial) {
        this.serial = new Workers(serial.background(), serial.window(), failure -> state.set(Words.of(failure)));
        job = new LatestJob(this.serial);
    }

    ObjectProperty<Optional<Picture>> picture() {
        return picture;
    }

    StringProperty state() {
        return state;
    }

    /** Fetches the newest picture; with no source, lets go of the last. */
    void show(Optional<Source> source) {
        if (!source.equals(wanted)) {
            wanted = source;
            job.cancel();
            picture.set(Optional.empty());
            state.set("");
            serial.run(() -> open(source));
        }
        if (source.isPresent()) {
            job.submit(this::look, look -> look.ifPresent(this::present));
        }
    }

    private void open(Optional<Source> source) {
        if (cameras != null) {
            cameras.close();
            cameras = null;
        }
        if (source.isPresent()) {
            cameras = new Cameras(List.of(source.get()), true, _ -> {});
            cameras.start();
        }
    }

    private Optional<Look> look() {
        if (cameras == null) {
            return Optional.empty();
        }
        try {
            Optional<Picture> newest = Optional.ofNullable(cameras.take(Duration.ZERO))
                    .map(shot -> Picture.of(shot.frames().getFirst().image(), false));
            return Optional.of(new Look(newest, cameras.status().getFirst()));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    private void present(Look look) {
        Health health = look.status().health();
        if (health.state() != Health.State.LIVE) {
            picture.set(Optional.empty());
            state.set("It " + health.words());
        }
        look.picture().ifPresent(shown -> {
            picture.set(look.picture());
            state.set(
                    new CaptureMode(shown.width(), shown.height(), look.status().rate(), false).toString());
        });
    }
}
