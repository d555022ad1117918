package handloom.session;

import handloom.BadInputException;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Seeded edits of every kind, some of which a session will refuse. */
final class RandomEdits {
    record Action(List<Edit> add, List<Edit> remove) {}

    private RandomEdits() {}

    static Action next(Random random, Edits edits) {
        List<Edit> existing = edits.all().stream()
                .sorted(Comparator.comparing(Edit::toString))
                .toList();
        if (!existing.isEmpty() && random.nextInt(4) == 0) {
            return new Action(List.of(), List.of(existing.get(random.nextInt(existing.size()))));
        }
        int frame = random.nextInt(FakeScene.FRAMES);
        Span span = new Span(frame, Math.min(FakeScene.FRAMES - 1, frame + random.nextInt(40)));
        Side side = Side.values()[random.nextInt(2)];
        Edit edit = switch (random.nextInt(11)) {
            case 0, 1 ->
                new Edit.Pin(
                        frame,
                        random.nextInt(2),
                        side,
                        Keypoint.values()[random.nextInt(Keypoint.ESTIMATED)],
                        new Vec2(250 + random.nextInt(150), 200 + random.nextInt(100)));
            case 2 -> new Edit.Absent(side, span);
            case 3 -> new Edit.Hidden(side, random.nextInt(2), span);
            case 4 -> new Edit.Swapped(span);
            case 5 -> new Edit.Discarded(span);
            case 6 -> new Edit.Approved(side, span);
            case 7 ->
                edits.interpolationAround(frame, side, 0)
                        .map(Edit.class::cast)
                        .orElse(FakeScene.box(frame, side, FakeScene.EMPTY));
            default -> FakeScene.box(frame, side, 1 + random.nextInt(20));
        };
        return new Action(List.of(edit), List.of());
    }

    /** False if it was refused. */
    static boolean apply(Session session, Action action) {
        try {
            Session.await(session.apply("Edit", action.add(), action.remove()));
            return true;
        } catch (BadInputException refused) {
            return false;
        }
    }
}
