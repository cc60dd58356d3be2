package io.frazil.functions.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Scale;

/** The functions in double precision give what those of any precision round to. */
class NearestDoubleTest {
    @Property(tries = 200, seed = "1")
    void exponential(@ForAll @Scale(9) @DoubleRange(min = -700, max = 700) double exponent) {
        assertThat(new Exponentials().exp(exponent))
                .isEqualTo(BigPowers.exp(new BigDecimal(exponent), 30).doubleValue());
    }

    @Property(tries = 200, seed = "2")
    void logarithm(@ForAll @Scale(12) @DoubleRange(min = 1e-9, max = 1e6) double value) {
        assertThat(new Exponentials().ln(value))
                .isEqualTo(BigPowers.ln(new BigDecimal(value), 40).doubleValue());
    }

    @Property(tries = 200, seed = "3")
    void sine(@ForAll @Scale(9) @DoubleRange(min = -20, max = 20) double angle) {
        BigDecimal square = new BigDecimal(angle).pow(2);
        BigDecimal term = new BigDecimal(angle);
        BigDecimal sum = term;
        for (int n = 2; n < 140; n += 2) {
            term = term.multiply(square).divide(BigDecimal.valueOf(-n * (n + 1L)), new MathContext(60));
            sum = sum.add(term);
        }
        assertThat(new Sines().sin(angle)).isEqualTo(sum.doubleValue());
    }

    @Property(tries = 300, seed = "4")
    void sumOfThree(
            @ForAll long first,
            @ForAll int second,
            @ForAll byte third,
            @ForAll @IntRange(min = -70, max = 10) int shift) {
        double[] parts = {(double) first, second, Math.scalb((double) third, shift)};
        BigDecimal exact =
                new BigDecimal(parts[0]).add(new BigDecimal(parts[1])).add(new BigDecimal(parts[2]));
        assertThat(FloatRounding.nearestSum(parts[0], parts[1], parts[2])).isEqualTo(exact.doubleValue());
    }
}
