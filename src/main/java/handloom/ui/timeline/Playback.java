package handloom.ui.timeline;

import handloom.session.Span;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Moves the playhead by the clock. Where pictures can't keep up, they are skipped rather than the time stretched. */
public final class Playback {
    public static final List<Double> SPEEDS = List.of(0.25, 0.5, 1.0, 2.0, 4.0);

    private final TimelineViewModel timeline;
    private final double framesPerSecond;
    private final BooleanProperty playing = new SimpleBooleanProperty();
    private final BooleanProperty looping = new SimpleBooleanProperty();
    private final ObjectProperty<Double> speed = new SimpleObjectProperty<>(1.0);
    private int direction = 1;
    private double framesDue;

    public Playback(TimelineViewModel timeline, double framesPerSecond) {
        this.timeline = timeline;
        this.framesPerSecond = framesPerSecond;
    }

    public double framesPerSecond() {
        return framesPerSecond;
    }

    public ReadOnlyBooleanProperty playing() {
        return playing;
    }

    /** Whether to go round the selection, or round everything where there is none. */
    public BooleanProperty looping() {
        return looping;
    }

    public ObjectProperty<Double> speed() {
        return speed;
    }

    /** Plays forwards (1) or backwards (-1), from the other end if this one is reached; pauses if already playing. */
    public void toggle(int newDirection) {
        if (playing.get() && (newDirection == direction || newDirection > 0)) {
            pause();
            return;
        }
        direction = newDirection;
        framesDue = 0;
        Span range = range();
        int frame = timeline.playhead().get();
        if (!range.contains(frame) || !range.contains(frame + direction)) {
            timeline.seek(direction > 0 ? range.first() : range.last());
        }
        playing.set(true);
    }

    public void pause() {
        playing.set(false);
    }

    /** Pauses, and goes to a frame. */
    public void goTo(int frame) {
        pause();
        timeline.seek(frame);
    }

    public void step(int frames) {
        goTo(timeline.playhead().get() + frames);
    }

    public void changeSpeed(int steps) {
        speed.set(SPEEDS.get(Math.max(0, Math.min(SPEEDS.size() - 1, SPEEDS.indexOf(speed.get()) + steps))));
    }

    /** Lets time pass. */
    public void advance(double seconds) {
        if (!playing.get()) {
            return;
        }
        framesDue += seconds * framesPerSecond * speed.get();
        int frames = (int) framesDue;
        framesDue -= frames;
        Span range = range();
        int next = timeline.playhead().get() + direction * frames;
        if (looping.get()) {
            next = range.first() + Math.floorMod(next - range.first(), range.last() - range.first() + 1);
        } else if (!range.contains(next)) {
            pause();
        }
        timeline.seek(next);
    }

    private Span range() {
        return timeline.selectedSpan().filter(_ -> looping.get()).orElse(new Span(0, timeline.frameCount() - 1));
    }
}
