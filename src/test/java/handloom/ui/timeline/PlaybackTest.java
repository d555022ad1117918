package handloom.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlaybackTest {
    private final TimelineViewModel timeline = new TimelineViewModel(100);
    private final Playback playback = new Playback(timeline, 32);

    @Test
    void speedScalesTimeAndKeepsFractionsOfFrames() {
        playback.changeSpeed(-5);
        playback.toggle(1);
        IntStream.range(0, 64).forEach(_ -> playback.advance(1 / 64.0));
        assertThat(timeline.playhead().get()).isEqualTo(8);
        playback.changeSpeed(9);
        playback.advance(0.5);
        assertThat(timeline.playhead().get()).isEqualTo(72);
    }

    @Test
    void playStopsAtTheEndAndStartsAgainFromTheOther() {
        playback.toggle(1);
        playback.advance(10);
        assertThat(timeline.playhead().get()).isEqualTo(99);
        assertThat(playback.playing().get()).isFalse();
        playback.toggle(1);
        assertThat(timeline.playhead().get()).isZero();
    }

    @Test
    void aLoopGoesRoundTheSelectionBackwardsToo() {
        timeline.select(19, 10, 0, 0);
        playback.looping().set(true);
        playback.toggle(-1);
        playback.advance(12 / 32.0);
        assertThat(timeline.playhead().get()).isEqualTo(17);
    }
}
