package handloom.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @Property(seed = "1")
    void decimalsAreWrittenInFullAndReadBack(@ForAll int digits, @ForAll @IntRange(min = 1, max = 6) int decimals) {
        BigDecimal exact = BigDecimal.valueOf(digits, decimals);
        assertThat(Numbers.fixed(exact.doubleValue(), decimals)).isEqualTo(exact.toPlainString());
        assertThat(Numbers.parse(exact.toPlainString())).isEqualTo(exact.doubleValue());
    }

    @ParameterizedTest
    @CsvSource({"-0.004, 0.00", "-0.006, -0.01", "9.996, 10.00"})
    void roundingCarriesAndLeavesNoNegativeZero(double value, String text) {
        assertThat(Numbers.fixed(value, 2)).isEqualTo(text);
    }

    @Property(seed = "1", tries = 5000)
    void anyOtherMixOfDigitsAndSignsIsNoNumber(
            @ForAll @Chars({'0', '1', '.', '-', '+', 'e'}) @StringLength(max = 5) String text) {
        assertThat(Double.isNaN(Numbers.parse(text)))
                .as(text)
                .isEqualTo(!text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0x1p3", "Infinity", "1e999", "2d", "2f", " 2", "1,5"})
    void whatOnlyJavaReadsIsNoNumber(String text) {
        assertThat(Numbers.parse(text)).isNaN();
    }
}
