package io.frazil.functions.aggregate;

import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT2;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.INTERVAL;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.core.type.SqlType.arrayOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AggregatesTest {
    private final List<OneGroup> opened = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(OneGroup::close);
    }

    @Test
    void floatSumForgetsAHugeValue() {
        assertThat(of("sum", FLOAT8)
                        .addEach("0.1", "1e300", "0.25")
                        .add(-1, "1e300")
                        .result())
                .isEqualTo("0.35");
        assertThat(of("sum", FLOAT8).add(2, "1e308").result()).isEqualTo("value out of range: overflow");
    }

    @Test
    void numericSumHasTheLargestScaleThatRemains() {
        OneGroup sum = of("sum", NUMERIC).addEach("1.5", "2.125", "NaN");
        assertThat(sum.result()).isEqualTo("NaN");
        assertThat(sum.add(-1, "NaN").result()).isEqualTo("3.625");
        assertThat(sum.add(-1, "2.125").result()).isEqualTo("1.5");
        assertThat(sum.add(-1, "1.5").result()).isEqualTo("null");
    }

    @Test
    void ordinarySumsKeepNoObjects() {
        OneGroup numerics = of("sum", NUMERIC);
        OneGroup floats = of("sum", FLOAT8);
        long empty = numerics.sizeInBytes() + floats.sizeInBytes();
        for (OneGroup sum : List.of(numerics, floats)) {
            sum.addEach("19.99", "5", "-0.5").add(1_000_000, "123456.78");
        }
        assertThat(numerics.sizeInBytes() + floats.sizeInBytes()).isEqualTo(empty);
    }

    @Test
    void integerSumsOutgrowALong() {
        assertThat(of("sum", INT8).add(3, "9223372036854775807").result()).isEqualTo("27670116110564327421");
        assertThat(of("sum", INT4).add(1L << 40, "2147483647").result()).isEqualTo("bigint out of range");
        assertThat(of("avg", INT4).addEach("1", "2", "null").result()).isEqualTo("1.5000000000000000");
    }

    @Test
    void varianceLosesNothingToALargeMean() {
        assertThat(of("var_samp", FLOAT8)
                        .addEach("1e15", "1000000000000001", "1000000000000002")
                        .result())
                .isEqualTo("1");
        assertThat(of("stddev_samp", INT4).addEach("1", "2", "4").result()).isEqualTo("1.5275252316519467");
        assertThat(of("var_samp", INT4).addEach("1").result()).isEqualTo("null");
    }

    @Test
    void bitsKeepTheirSign() {
        assertThat(of("bit_or", INT2).addEach("-32768", "1").result()).isEqualTo("-32767");
    }

    @Test
    void equalExtremesDoNotDependOnArrival() {
        assertThat(of("max", NUMERIC).addEach("1.0", "1.00", "0").reload().result())
                .isEqualTo(of("max", NUMERIC).addEach("0", "1.00", "1.0").result());
    }

    @Test
    void firstAndLastKeepNulls() {
        assertThat(of("first_value", TEXT).addEach("null", "a").result()).isEqualTo("null");
        assertThat(of("last_value", TEXT).addEach("null", "a").result()).isEqualTo("a");
    }

    @Test
    void orderedAggregatesCountCopies() {
        assertThat(of("string_agg", TEXT, TEXT)
                        .add(2, "", ",")
                        .reload()
                        .add(1, "b", ";")
                        .result())
                .isEqualTo(",;b");
        assertThat(of("mode", INT4)
                        .add(2, "1")
                        .addEach("2", "null")
                        .reload()
                        .add(2, "2")
                        .result())
                .isEqualTo("2");
        assertThat(of("percentile_cont", FLOAT8, FLOAT8)
                        .add(3, "0.9", "10")
                        .reload()
                        .add(1, "0.9", "20")
                        .result())
                .isEqualTo("17");
        assertThat(of("percentile_cont", FLOAT8, INTERVAL)
                        .add(1, "0.5", "1 day")
                        .add(1, "0.5", "2 days")
                        .result())
                .isEqualTo("1 day 12:00:00");
        String fractions = "{0,0.75,NULL,0.76}";
        assertThat(of("percentile_disc", arrayOf(FLOAT8), TEXT)
                        .add(3, fractions, "a")
                        .add(1, fractions, "b")
                        .result())
                .isEqualTo("{a,a,NULL,b}");
    }

    @Test
    void approximateCountIsCloseAlsoAfterDeletes() {
        OneGroup distinct = of("approx_count_distinct", INT4);
        assertThat(distinct.addEach("0", "1", "1", "2", "null").result()).isEqualTo("3");
        for (int i = 3; i < 100_000; i++) {
            distinct.add(1, Integer.toString(i));
        }
        assertThat(Long.parseLong(distinct.reload().result())).isBetween(98_000L, 102_000L);
        for (int i = 1000; i < 100_000; i++) {
            distinct.add(-1, Integer.toString(i));
        }
        assertThat(Long.parseLong(distinct.result())).isBetween(980L, 1020L);
    }

    private OneGroup of(String function, SqlType... types) {
        OneGroup group = new OneGroup(function, types);
        opened.add(group);
        return group;
    }
}
