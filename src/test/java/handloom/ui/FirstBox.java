package handloom.ui;

import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.ui.workbench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** The box that comes with a test recording, as {@code FRAME:CAMERA:HAND:X0,Y0,X1,Y1} in {@code first-box.txt}. */
record FirstBox(int frame, String camera, Side side, Box box) {
    static FirstBox of(Path recording) throws IOException {
        String[] parts = Files.readAllLines(recording.resolve("first-box.txt"))
                .getFirst()
                .split("[:,]", -1);
        double[] corners =
                Stream.of(parts).skip(3).mapToDouble(Double::parseDouble).toArray();
        return new FirstBox(
                Integer.parseInt(parts[0]),
                parts[1],
                Side.valueOf(parts[2].toUpperCase(Locale.ROOT)),
                new Box(corners[0], corners[1], corners[2], corners[3]));
    }

    /** Chooses the hand and the frame, and drags the box. */
    void draw(Desk desk, Workbench bench) {
        desk.click("#" + side.label() + "Hand");
        Desk.onFx(() -> bench.document().playback().goTo(frame));
        Desk.await("the box's frame", () -> bench.frame().shown().get().frame() == frame);
        desk.drawBox(bench.document().session().recording().rig().indexOf(camera), box);
    }
}
