package handloom.evaluation;

import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Span;
import handloom.tracking.Tracker;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Tracks sequences as {@code track} would, each in a session that is then thrown away, and measures the result. */
public final class Trials {
    private final BiFunction<Recording, TrackerSettings, Tracker> trackers;
    private final Consumer<String> progress;

    public Trials(BiFunction<Recording, TrackerSettings, Tracker> trackers, Consumer<String> progress) {
        this.trackers = trackers;
        this.progress = progress;
    }

    /** One result for each of the settings. Later ones track again with the hand that the first one calibrated. */
    List<Evaluation> run(String name, Sequence sequence, TrackerSettings... settings) {
        progress.accept(sequence.name() + ": " + name);
        Recording recording = sequence.upTo(Integer.MAX_VALUE).recording();
        try {
            Path file = Files.createTempFile("handloom", SessionFiles.EXTENSION);
            try (Session session = Session.create(
                    file, RecordingSource.of(file), settings[0], new Session.Services(_ -> recording, trackers))) {
                List<Evaluation> results = new ArrayList<>();
                for (TrackerSettings each : settings) {
                    Session.await(
                            results.isEmpty()
                                    ? session.apply("Draw boxes", sequence.boxes(), List.of())
                                    : session.retrack(new Span(0, recording.frameCount() - 1), each));
                    session.startTracking();
                    session.awaitIdle();
                    results.add(Evaluation.of(session.snapshot(), sequence.truth()));
                }
                return results;
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
