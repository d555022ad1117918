package handloom.ui.review;

import handloom.session.Doubt;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.common.Changes;
import handloom.ui.common.Fxml;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The strip of crops over the queue of doubtful spans. */
public final class ReviewPane extends VBox {
    private static final List<Integer> STRIDES = List.of(1, 3, 10);

    @FXML
    private Label count;

    @FXML
    private Label empty;

    @FXML
    private ChoiceBox<String> strideChoice;

    @FXML
    private ListView<Doubt> queue;

    public ReviewPane(
            SessionViewModel document, ReviewViewModel review, CropStripViewModel strip, DisplayOptions options) {
        Fxml.load(this, "review");
        getChildren().add(0, new CropStrip(strip, document, review, options));
        STRIDES.forEach(frames -> strideChoice
                .getItems()
                .add(frames == 1 ? "Crops of every frame" : "Crops every " + frames + " frames"));
        strideChoice.getSelectionModel().selectFirst();
        strideChoice
                .getSelectionModel()
                .selectedIndexProperty()
                .subscribe(index -> strip.stride().set(STRIDES.get(index.intValue())));
        strideChoice.visibleProperty().bind(review.overview().map(overview -> !overview.nothingTracked()));

        count.textProperty()
                .bind(review.doubts()
                        .map(doubts -> "Doubtful spans" + (doubts.isEmpty() ? "" : " (" + doubts.size() + ")")));
        Changes.on(() -> empty.setText(review.advice()), review.overview(), document.progress());
        empty.setText(review.advice());
        queue.setCellFactory(_ -> new Row(review));
        Changes.on(
                () -> {
                    if (!queue.getItems().equals(review.doubts().get())) {
                        queue.getItems().setAll(review.doubts().get());
                    }
                    queue.getSelectionModel()
                            .clearAndSelect(
                                    review.visited().get().map(review::rankOf).orElse(-1));
                },
                review.doubts(),
                review.visited());
        review.visited()
                .subscribe(() -> queue.scrollTo(
                        Math.max(0, review.visited().get().map(review::rankOf).orElse(0) - 1)));
    }

    private static final class Row extends ListCell<Doubt> {
        private final Label hand = new Label();
        private final Label frames = new Label();
        private final Label reason = new Label();
        private final HBox line = new HBox(hand, frames, reason);

        Row(ReviewViewModel review) {
            line.getStyleClass().add("doubt-row");
            frames.setMinWidth(150);
            reason.getStyleClass().add("text-muted");
            setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(review::visit));
        }

        @Override
        protected void updateItem(@Nullable Doubt doubt, boolean blank) {
            super.updateItem(doubt, blank);
            setGraphic(doubt == null ? null : line);
            if (doubt != null) {
                hand.setText(Words.capitalised(doubt.side().label()));
                hand.getStyleClass().setAll("label", "hand-chip", doubt.side().label());
                frames.setText(Words.capitalised(doubt.span().description()));
                reason.setText(doubt.reason().description());
            }
        }
    }
}
