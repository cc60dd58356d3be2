package io.frazil.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.form.RandomValues;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalTest {
    @Property(seed = "6", tries = 5000)
    void arithmeticAgreesWithBigDecimal(@ForAll long seed) {
        RandomValues values = new RandomValues(seed);
        BigDecimal left = values.finiteDecimal();
        BigDecimal right = values.finiteDecimal();

        assertThat(of(left).add(of(right)).toBigDecimal()).isEqualTo(left.add(right));
        assertThat(of(left).subtract(of(right)).toBigDecimal()).isEqualTo(left.subtract(right));
        assertThat(of(left).multiply(of(right)).toBigDecimal()).isEqualTo(left.multiply(right));
        assertThat(Integer.signum(of(left).compare(of(right)))).isEqualTo(left.compareTo(right));
        assertThat(of(left).toDouble()).isEqualTo(Double.parseDouble(left.toString()));
        if (right.signum() != 0) {
            BigDecimal quotient = of(left).divide(of(right)).toBigDecimal();
            assertThat(quotient).isEqualTo(left.divide(right, quotient.scale(), RoundingMode.HALF_UP));
            assertThat(of(left).remainder(of(right)).toBigDecimal()).isEqualByComparingTo(left.remainder(right));
        }
    }

    @Property(seed = "7", tries = 3000)
    void roundingAgreesWithBigDecimal(@ForAll long seed, @ForAll @IntRange(min = -22, max = 22) int digits) {
        BigDecimal value = new RandomValues(seed).finiteDecimal();
        for (RoundingMode mode :
                List.of(RoundingMode.HALF_UP, RoundingMode.DOWN, RoundingMode.FLOOR, RoundingMode.CEILING)) {
            assertThat(of(value).round(digits, mode).toBigDecimal())
                    .isEqualTo(value.setScale(digits, mode).setScale(Math.max(0, digits)));
        }
    }

    @Property(seed = "9", tries = 500)
    void trimmingDropsEveryZeroAfterThePoint(@ForAll long seed, @ForAll @IntRange(max = 70) int zeros) {
        BigDecimal value = new RandomValues(seed).finiteDecimal();
        BigDecimal stripped = value.stripTrailingZeros();

        assertThat(of(value.setScale(value.scale() + zeros)).trimScale().toBigDecimal())
                .isEqualTo(stripped.setScale(Math.max(0, stripped.scale())));
    }

    @Property(seed = "8")
    void aDoubleKeepsFifteenDigits(@ForAll double value) {
        assertThat(new Decimal().setDouble(value).toBigDecimal())
                .isEqualByComparingTo(new BigDecimal(value, new MathContext(15, RoundingMode.HALF_EVEN)));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 3, 0.33333333333333333333",
        "10, 3, 3.3333333333333333",
        "100000, 3, 33333.333333333333",
        "0, 7, 0.00000000000000000000",
        "1.0, 0.0003, 3333.3333333333333333"
    })
    void quotientsHaveTheScaleThatPostgresGives(BigDecimal dividend, BigDecimal divisor, String expected) {
        assertThat(of(dividend).divide(of(divisor))).hasToString(expected);
    }

    private static Decimal of(BigDecimal value) {
        return new Decimal().set(value);
    }
}
