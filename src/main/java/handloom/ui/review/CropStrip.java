package handloom.ui.review;

import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.Changes;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** A row of crops for each tracked hand, under their frame numbers. A click goes to the frame. */
final class CropStrip extends CanvasPane {
    private static final int COLUMNS = 2 * CropStripViewModel.REACH + 1;
    private static final double CAPTION_HEIGHT = 16;
    private static final double LARGEST_CELL = 96;

    private final CropStripViewModel model;
    private final SessionViewModel document;
    private final ReviewViewModel review;
    private final DisplayOptions options;
    private final List<Picture.Texture> textures =
            Stream.generate(Picture.Texture::new).limit(2L * COLUMNS).toList();

    CropStrip(CropStripViewModel model, SessionViewModel document, ReviewViewModel review, DisplayOptions options) {
        this.model = model;
        this.document = document;
        this.review = review;
        this.options = options;
        setId("strip");
        setCursor(Cursor.HAND);
        setMinHeight(USE_PREF_SIZE);
        repaintOn(
                model.strip(),
                review.doubts(),
                options.bare(),
                document.playback().playing());
        Changes.on(this::requestLayout, review.overview().map(_ -> rows()));
        setOnMouseClicked(event -> {
            List<Integer> frames = model.strip().get().frames();
            int column = (int) Math.floor((event.getX() - left()) / cell(getWidth()));
            if (column >= 0 && column < frames.size()) {
                document.playback().goTo(frames.get(column));
            }
        });
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefHeight(double width) {
        return rows().isEmpty() ? 0 : CAPTION_HEIGHT + rows().size() * cell(Math.max(0, width));
    }

    private List<Side> rows() {
        return Stream.of(Side.values())
                .filter(side -> !review.overview().get().of(side).tracked().isEmpty())
                .toList();
    }

    private static double cell(double width) {
        return Math.floor(Math.min(LARGEST_CELL, width / COLUMNS));
    }

    private double left() {
        return Math.floor((getWidth() - COLUMNS * cell(getWidth())) / 2);
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        CropStripViewModel.Strip strip = model.strip().get();
        List<Side> rows = rows();
        double cell = cell(getWidth());
        if (!strip.frames().isEmpty()) {
            setAccessibleText("Hand crops of frames " + strip.frames().getFirst() + " to "
                    + strip.frames().get(COLUMNS - 1));
        }
        // The strip stands still during playback, and says so by fading.
        graphics.setGlobalAlpha(document.playback().playing().get() ? 0.3 : 1);
        graphics.setTextAlign(TextAlignment.CENTER);
        for (int column = 0; column < strip.frames().size(); column++) {
            int frame = strip.frames().get(column);
            double x = left() + column * cell;
            if (frame >= 0 && frame < document.timeline().frameCount()) {
                graphics.setFill(ink(column == CropStripViewModel.REACH ? 1 : 0.5));
                graphics.fillText(Integer.toString(frame), x + cell / 2, CAPTION_HEIGHT - 4, cell);
            }
            for (int row = 0; row < rows.size(); row++) {
                paintCell(
                        graphics,
                        strip,
                        column,
                        rows.get(row),
                        new Vec2(x + 1, CAPTION_HEIGHT + row * cell + 1),
                        cell - 2);
            }
        }
        graphics.setStroke(ink(0.9));
        graphics.setLineWidth(1.5);
        graphics.strokeRect(left() + CropStripViewModel.REACH * cell, CAPTION_HEIGHT, cell, rows.size() * cell - 1);
    }

    private void paintCell(
            GraphicsContext graphics, CropStripViewModel.Strip strip, int column, Side side, Vec2 corner, double size) {
        int frame = strip.frames().get(column);
        graphics.setFill(ink(0.05));
        graphics.fillRect(corner.x(), corner.y(), size, size);
        for (CropStripViewModel.Crop crop : strip.crops()) {
            if (crop.of().frame() == frame && crop.of().hand().side() == side) {
                graphics.drawImage(
                        textures.get(2 * column + side.ordinal()).of(crop.picture()),
                        corner.x(),
                        corner.y(),
                        size,
                        size);
                graphics.setStroke(options.bare().get() ? Color.TRANSPARENT : Palette.of(side));
                for (int k = 1; k < Keypoint.ESTIMATED; k++) {
                    Vec2 from =
                            corner.plus(crop.keypoints().get(Keypoint.parent(k)).times(size));
                    Vec2 to = corner.plus(crop.keypoints().get(k).times(size));
                    graphics.strokeLine(from.x(), from.y(), to.x(), to.y());
                }
            }
        }
        if (review.doubtful(side).contains(frame)) {
            graphics.setFill(Palette.DOUBTFUL);
            graphics.fillRect(corner.x(), corner.y() + size - 3, size, 3);
        }
    }
}
