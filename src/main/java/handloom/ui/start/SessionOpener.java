package handloom.ui.start;

import handloom.BadInputException;
import handloom.Home;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Messages;
import handloom.ui.common.Prompts;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Opens and closes sessions, and asks what it must. A failure leaves the open session as it is. */
public final class SessionOpener {
    /** The window waits for a box; looking for hands is a command. */
    private static final TrackerSettings NEW_SESSIONS =
            TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.OFF);

    private final Session.Services services;
    private final Workers workers;
    private final Messages messages;
    private final Prompts prompts;
    private final FilePicker files;
    private final RecentSessions recent;
    private final ObjectProperty<Optional<Session>> current = new SimpleObjectProperty<>(Optional.empty());
    private final IntegerProperty attempts = new SimpleIntegerProperty();
    private final Set<Session> unclosed = ConcurrentHashMap.newKeySet();

    /** The workers' background must run one job at a time, so that a session is closed before it opens again. */
    public SessionOpener(
            Session.Services services,
            Workers workers,
            Messages messages,
            Prompts prompts,
            FilePicker files,
            RecentSessions recent) {
        this.services = services;
        this.workers = workers;
        this.messages = messages;
        this.prompts = prompts;
        this.files = files;
        this.recent = recent;
    }

    public ReadOnlyObjectProperty<Optional<Session>> current() {
        return current;
    }

    public ObservableValue<Boolean> busy() {
        return attempts.greaterThan(0);
    }

    public static Path sample() {
        return Home.resolve("sample-sessions/headset");
    }

    /** A session, or a recording, whose session is found again or made. */
    public void open(Path given) {
        Path path = given.toAbsolutePath().normalize();
        attempt(path, () -> SessionFiles.isSession(path) ? openSession(path) : openRecording(RecordingSource.of(path)));
    }

    /** Several files dropped together are a recording's cameras, so their folder is opened. */
    public void openDropped(List<Path> paths) {
        paths.stream()
                .findFirst()
                .map(first -> paths.size() > 1 ? first.getParent() : first)
                .ifPresent(this::open);
    }

    /** Opens the current session with its recording read in another way; if that fails, as it was. */
    public void reopen(RecordingSource source) {
        current.get().map(Session::file).ifPresent(file -> {
            show(Optional.empty());
            attempt(file, () -> {
                try {
                    return showing(Session.open(file, source, services));
                } catch (BadInputException e) {
                    return then(openSession(file), () -> messages.fail(e));
                }
            });
        });
    }

    /** Blocks until all is saved. Call it once no more is being opened. */
    public void closeAll() {
        List.copyOf(unclosed).forEach(this::close);
    }

    /** Whatever is open is closed first, since it may be the same recording's session. */
    void open(RecordingSource source) {
        closeCurrent();
        attempt(source.path(), () -> openRecording(source));
    }

    void closeCurrent() {
        show(Optional.empty());
    }

    /** The recording's earlier sessions stay as they are. */
    void startOver(RecordingSource source) {
        attempt(source.path(), () -> {
            Path usual = SessionFiles.defaultFor(source.path());
            String stem = String.valueOf(usual.getFileName()).replace(SessionFiles.EXTENSION, "");
            Path free = IntStream.iterate(2, number -> number + 1)
                    .mapToObj(number -> usual.resolveSibling(stem + "-" + number + SessionFiles.EXTENSION))
                    .filter(file -> !Files.exists(file))
                    .findFirst()
                    .orElseThrow();
            return showing(Session.create(free, source, NEW_SESSIONS, services));
        });
    }

    /** The job runs in the background, and returns what the window is to do next. */
    private void attempt(Path path, Supplier<Runnable> job) {
        messages.say("Opening " + path + " …");
        attempts.set(attempts.get() + 1);
        Consumer<Runnable> finish = next -> {
            attempts.set(attempts.get() - 1);
            messages.say("");
            next.run();
        };
        workers.submit(job, finish, failure -> finish.accept(() -> messages.refuse(failure)));
    }

    private Runnable openRecording(RecordingSource source) {
        Path file = recent.sessionOf(source.path())
                .filter(Files::exists)
                .orElseGet(() -> SessionFiles.defaultFor(source.path()));
        if (!SessionFiles.exists(file)) {
            return showing(Session.create(file, source, NEW_SESSIONS, services));
        }
        try {
            if (source.calibration() != null) {
                return showing(Session.open(file, source, services));
            }
            return SessionFiles.source(file).path().equals(source.path())
                    ? openSession(file)
                    : showing(Session.relocated(file, source.path(), services));
        } catch (BadInputException refusal) {
            // A fault of the recording's own ends it here; one of its old session need not.
            services.opener().apply(source).close();
            return () -> prompts.ask(
                    "This recording's session cannot be opened",
                    Words.of(refusal),
                    new Prompts.Choice("Keep it, and start a new session", () -> startOver(source)));
        }
    }

    private Runnable openSession(Path file) {
        if (unclosed.stream().anyMatch(open -> open.file().equals(file) && !open.readOnly())) {
            return () -> messages.succeed(file + " is already open");
        }
        Path recording = SessionFiles.source(file).path();
        if (!Files.exists(recording)) {
            return () -> askWhereItWent(file, recording);
        }
        try {
            return showing(Session.open(file, services));
        } catch (BadInputException refusal) {
            // If it can still be read, it is only busy or write-protected; if not, reading names the cause.
            Session.read(file, services.opener()).close();
            return () -> prompts.ask(
                    "This session cannot be edited now",
                    Words.of(refusal),
                    new Prompts.Choice(
                            "Open read-only",
                            () -> attempt(file, () -> showing(Session.read(file, services.opener())))));
        }
    }

    private void askWhereItWent(Path file, Path recording) {
        Function<FilePicker.Kind, Runnable> locate =
                kind -> () -> files.pick(kind, "Where is " + recording.getFileName() + "?")
                        .ifPresent(found -> attempt(file, () -> showing(Session.relocated(file, found, services))));
        prompts.ask(
                "Where is the recording?",
                "The session " + file.getFileName() + " is safe, but its recording is no longer at " + recording + ".",
                new Prompts.Choice("Find folder…", locate.apply(FilePicker.Kind.FOLDER)),
                new Prompts.Choice("Find video…", locate.apply(FilePicker.Kind.FILE)));
    }

    private Runnable showing(Session session) {
        unclosed.add(session);
        recent.note(session.file(), session.source().path());
        return () -> show(Optional.of(session));
    }

    private static Runnable then(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }

    private void show(Optional<Session> next) {
        Optional<Session> old = current.get();
        messages.warning().set("");
        messages.say(next.map(SessionOpener::summary).orElse(""));
        current.set(next);
        old.ifPresent(session -> workers.run(() -> close(session)));
    }

    private static String summary(Session session) {
        return Words.count(session.recording().rig().size(), "camera", "cameras") + ", "
                + Words.count(session.recording().frameCount(), "frame", "frames");
    }

    private void close(Session session) {
        if (unclosed.remove(session)) {
            session.close();
        }
    }
}
