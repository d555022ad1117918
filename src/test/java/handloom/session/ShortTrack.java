package handloom.session;

import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The start of a recording, tracked by the real tracker from its {@code first-box.txt} of the right hand. */
public final class ShortTrack {
    private ShortTrack() {}

    public static Session of(Path recording, int frames, TrackerSettings settings, Path folder, PackTrackers trackers)
            throws IOException {
        String[] parts = Files.readString(recording.resolve("first-box.txt"))
                .lines()
                .findFirst()
                .orElseThrow()
                .split(":", -1);
        double[] corners =
                Stream.of(parts[3].split(",")).mapToDouble(Double::parseDouble).toArray();
        Session session = Session.create(
                folder.resolve("short.handloom"),
                RecordingSource.of(recording),
                settings.with(TrackerSettings.DetectorPolicy.OFF),
                new Session.Services(Recordings::open, trackers));
        Session.await(session.apply(
                "Start",
                List.of(
                        new Edit.Absent(
                                Side.RIGHT, new Span(frames, session.recording().frameCount() - 1)),
                        new Edit.DrawnBox(
                                Integer.parseInt(parts[0]),
                                session.recording().rig().indexOf(parts[1]),
                                Side.RIGHT,
                                new Box(corners[0], corners[1], corners[2], corners[3]))),
                List.of()));
        session.awaitIdle();
        return session;
    }
}
