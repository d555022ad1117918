package handloom.session;

import handloom.BadInputException;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.Random;

/** A process that edits and tracks without end, saying which edits it is about to save and which are acknowledged. */
final class EditingProcess {
    private EditingProcess() {}

    public static void main(String[] arguments) {
        FakeScene scene = new FakeScene();
        Session session = Session.open(Path.of(arguments[0]), scene.services());
        session.startTracking();
        if (arguments[1].equals("fill")) {
            fillTheDisk(session);
            return;
        }
        Random random = new Random(Long.parseLong(arguments[1]));
        while (!System.out.checkError()) {
            Edits before = session.snapshot().edits();
            System.out.println(digest(before));
            RandomEdits.Action action = RandomEdits.next(random, before);
            EditsDraft draft = new EditsDraft(before);
            action.remove().forEach(draft::remove);
            action.add().forEach(draft::add);
            System.out.println(digest(before) + " " + digest(draft.done()));
            RandomEdits.apply(session, action);
            if (random.nextInt(3) == 0) {
                System.out.println(digest(session.snapshot().edits()));
                session.awaitIdle();
            }
        }
    }

    /** Each run takes room, and its name is printed once it is acknowledged. */
    private static void fillTheDisk(Session session) {
        try {
            for (int i = 0; i < 1000; i++) {
                Session.await(session.addRun("run " + i, TrackerSettings.DEFAULT));
                System.out.println("run " + i);
                session.awaitIdle();
            }
        } catch (BadInputException e) {
            System.out.println(e.getMessage());
        }
    }

    static String digest(Edits edits) {
        return Integer.toHexString(
                edits.all().stream().map(Edit::toString).sorted().toList().hashCode());
    }
}
