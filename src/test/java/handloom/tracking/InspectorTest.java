package handloom.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.hand.Side;
import handloom.tracking.Inspection.Verdict;
import handloom.tracking.Inspection.ViewReport;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InspectorTest {
    private static Stage stage() {
        return new Stage(3, 130, frame -> frame < 120 ? List.of(Stage.waving(Side.RIGHT, frame, 0)) : List.of());
    }

    private static Inspection inspect(Stage stage, TrackerSettings settings, int frame) {
        return new Inspector(stage, stage, stage, settings)
                .inspect(frame, Side.RIGHT, stage.guidance(frame, Side.RIGHT), stage.calibration, stage::hand);
    }

    @ParameterizedTest
    @EnumSource(Preset.class)
    void recomputingGivesTheStoredHand(Preset preset) {
        TrackerSettings settings = TrackerSettings.DEFAULT.with(preset);
        Stage stage = stage().run(settings);
        for (int frame : new int[] {0, 105, 119}) {
            TrackedHand stored = stage.hand(frame, Side.RIGHT);
            Inspection inspection = inspect(stage, settings, frame);
            assertThat(inspection.result().origin()).isEqualTo(stored.origin());
            assertThat(inspection.result().views()).isEqualTo(stored.views());
            assertThat(Scenes.errorMm(inspection.result().hand(), stored.hand()))
                    .isLessThan(frame == 0 ? 4 : 1);
        }
    }

    @Test
    void saysWhyEachViewWasNotUsedAndHowTheEnergyFell() {
        Stage stage = stage();
        stage.guidance.put(50, Map.of(Side.RIGHT, new Guidance(Map.of(), 0b001, false)));
        stage.run(TrackerSettings.DEFAULT);

        Inspection hidden = inspect(stage, TrackerSettings.DEFAULT, 50);
        assertThat(hidden.views())
                .extracting(ViewReport::verdict)
                .containsExactly(Verdict.EXCLUDED, Verdict.USED, Verdict.USED);
        assertThat(hidden.energies().stream()
                        .map(parts -> -parts.values().stream()
                                .mapToDouble(part -> part)
                                .sum())
                        .toList())
                .hasSizeGreaterThan(1)
                .isSorted();
        assertThat(inspect(stage, TrackerSettings.DEFAULT.with(Preset.LIVE), 60).views())
                .extracting(ViewReport::verdict)
                .containsOnlyOnce(Verdict.OVER_BUDGET);

        Inspection lost = inspect(stage, TrackerSettings.DEFAULT, 120);
        assertThat(lost.result()).isNull();
        assertThat(lost.views()).extracting(ViewReport::verdict).containsOnly(Verdict.NO_HAND);
    }
}
