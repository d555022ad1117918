package handloom.ui.timeline;

import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import javafx.animation.AnimationTimer;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The transport, the buttons for ranges, and the timeline. Further panes that show time are added as children. */
public final class TimelinePane extends VBox {
    @FXML
    private FontIcon playIcon;

    @FXML
    private TextField frameField;

    @FXML
    private Label frameTotal;

    @FXML
    private Label selected;

    @FXML
    private MenuButton speed;

    public TimelinePane(TimelineViewModel model, Playback playback, Commands commands) {
        Fxml.load(this, "timeline", commands);
        TimelineCanvas canvas = new TimelineCanvas(model, playback);
        getChildren().add(canvas);

        Runnable showFrame =
                () -> frameField.setText(Integer.toString(model.playhead().get()));
        model.playhead().subscribe(_ -> showFrame.run());
        frameField.focusedProperty().subscribe(_ -> showFrame.run());
        frameField.setOnAction(_ -> {
            String digits = frameField.getText().strip();
            if (digits.matches("\\d{1,9}")) {
                playback.goTo(Integer.parseInt(digits));
            }
            canvas.requestFocus();
        });
        frameField.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                canvas.requestFocus();
            }
        });
        frameTotal.setText("/ " + (model.frameCount() - 1));
        selected.textProperty()
                .bind(model.selection()
                        .map(selection -> selection
                                .map(range -> "Selected " + range.span().description())
                                .orElse("")));

        for (double choice : Playback.SPEEDS) {
            MenuItem item = new MenuItem(times(choice));
            item.setOnAction(_ -> playback.speed().set(choice));
            speed.getItems().add(item);
        }
        speed.textProperty().bind(playback.speed().map(TimelinePane::times));

        Clock clock = new Clock(playback);
        playback.playing().subscribe(playing -> {
            playIcon.setIconCode(playing ? Feather.PAUSE : Feather.PLAY);
            clock.run(playing);
        });
    }

    private static String times(double factor) {
        return Double.toString(factor).replace(".0", "") + "×";
    }

    private static final class Clock extends AnimationTimer {
        private final Playback playback;
        private long lastNanos;

        Clock(Playback playback) {
            this.playback = playback;
        }

        void run(boolean running) {
            lastNanos = System.nanoTime();
            if (running) {
                start();
            } else {
                stop();
            }
        }

        @Override
        public void handle(long pulse) {
            long now = System.nanoTime();
            playback.advance((now - lastNanos) / 1e9);
            lastNanos = now;
        }
    }
}
