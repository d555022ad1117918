package handloom.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A box round the sample's right hand, with the real networks. */
class HandFinderTest {
    private final AtomicInteger fullLooks = new AtomicInteger();

    private double miss(boolean secondIsBlind) {
        Path sample = Home.resolve("sample-sessions/headset");
        Vec3[] truth = Keypoints3d.read(sample.resolve("truth.csv"))
                .at(0, Side.RIGHT)
                .values()
                .toArray(Vec3[]::new);
        try (ModelPack pack = ModelPack.load("standard");
                Recording recording = Recordings.open(RecordingSource.of(sample))) {
            View view = recording.views(0).stream()
                    .filter(one -> Arrays.stream(truth).allMatch(one.camera()::sees))
                    .findFirst()
                    .orElseThrow();
            Box box =
                    Box.around(Arrays.stream(truth).map(view.camera()::project).toList());
            return new HandFinder(new Observer(counting(pack.estimator(), secondIsBlind)))
                    .inBox(view, box, Side.RIGHT)
                    .miss(truth);
        }
    }

    private KeypointEstimator counting(KeypointEstimator real, boolean secondIsBlind) {
        return new KeypointEstimator() {
            @Override
            public KeypointEstimate estimate(Request request) {
                if (request.effort() == Effort.FULL) {
                    fullLooks.incrementAndGet();
                } else if (secondIsBlind) {
                    View dark = new View(0, request.view().camera(), Image.blank(640, 480, 1));
                    return real.estimate(new Request(dark, request.crop(), request.side(), null, request.effort()));
                }
                return real.estimate(request);
            }

            @Override
            public boolean hasSecondOpinion() {
                return true;
            }

            @Override
            public Image input(Request request) {
                return real.input(request);
            }
        };
    }

    @Test
    void whereBothNetworksAgreeTheSlowOneSkipsTheRotations() {
        assertThat(miss(false)).isLessThan(HandFollower.OUTLIER);
        assertThat(fullLooks).hasValueBetween(1, 4);
    }

    @Test
    void whereTheQuickNetworkSeesNothingTheSlowOneTriesThemAll() {
        assertThat(miss(true)).isLessThan(HandFollower.OUTLIER);
        assertThat(fullLooks).hasValueGreaterThan(8);
    }
}
