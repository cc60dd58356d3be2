package io.frazil.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An invertible aggregate gives the result of the rows that remain, whatever came and went, and in whatever order. */
class RetractionTest {
    private static final Map<SqlType, List<String>> VALUES = Map.of(
            SqlType.BOOLEAN, List.of("null", "t", "f"),
            SqlType.INT4, List.of("null", "0", "-1", "12", "2147483647", "-2147483648"),
            SqlType.INT8, List.of("null", "0", "-1", "12", "9223372036854775807", "-9223372036854775808"),
            SqlType.FLOAT8,
                    List.of(
                            "null",
                            "0",
                            "0.1",
                            "-2.5",
                            "1e16",
                            "1e-30",
                            "1e60",
                            "1e140",
                            "1e308",
                            "5e-324",
                            "NaN",
                            "Infinity",
                            "-Infinity"),
            SqlType.NUMERIC,
                    List.of(
                            "null",
                            "0",
                            "1.5",
                            "-1.50",
                            "2.125",
                            "0.0001",
                            "900000000000000000.5",
                            "1e30",
                            "1e-300",
                            "NaN",
                            "Infinity",
                            "-Infinity"),
            SqlType.INTERVAL, List.of("null", "1 mon", "-3 days 04:00", "2000000000 days", "2000000000 hours"));

    static Stream<Arguments> aggregates() {
        return Stream.of(
                        calls("count approx_count_distinct sum avg var_samp stddev_pop", SqlType.NUMERIC),
                        calls("sum avg var_pop stddev", SqlType.FLOAT8),
                        calls("sum avg variance bit_and bit_or bit_xor", SqlType.INT8),
                        calls("sum bit_and", SqlType.INT4),
                        calls("sum avg", SqlType.INTERVAL),
                        calls("bool_and bool_or", SqlType.BOOLEAN),
                        calls("corr covar_samp regr_intercept regr_count", SqlType.FLOAT8, SqlType.FLOAT8))
                .flatMap(calls -> calls);
    }

    private static Stream<Arguments> calls(String names, SqlType... types) {
        return Stream.of(names.split(" ")).map(name -> Arguments.of(name, types));
    }

    @ParameterizedTest
    @MethodSource("aggregates")
    void resultDependsOnlyOnTheRowsThatRemain(String function, SqlType[] types) {
        Random random = new Random(7);
        try (OneGroup changed = new OneGroup(function, types);
                OneGroup plain = new OneGroup(function, types)) {
            for (int round = 0; round < 60; round++) {
                changed.reset();
                plain.reset();
                List<Runnable> changes = new ArrayList<>(List.of(changed::reload));
                for (int i = random.nextInt(10); i > 0; i--) {
                    String[] row = randomRow(types, random);
                    int added = 1 + random.nextInt(3);
                    int removed = random.nextBoolean() ? added : random.nextInt(added);
                    changes.add(() -> changed.add(added, row));
                    changes.add(() -> changed.add(-removed, row));
                    for (int copy = removed; copy < added; copy++) {
                        plain.add(1, row);
                    }
                }
                Collections.shuffle(changes, random);
                changes.forEach(Runnable::run);
                assertThat(changed.result()).isEqualTo(plain.result());
            }
        }
    }

    static Stream<Arguments> mergingAggregates() {
        return Stream.of(SqlType.INT4, SqlType.INT8, SqlType.FLOAT8, SqlType.NUMERIC)
                .flatMap(type -> calls("count sum avg min max", type));
    }

    @ParameterizedTest
    @MethodSource("mergingAggregates")
    void mergedPartsGiveTheResultOfAllTheirRows(String function, SqlType[] types) {
        Random random = new Random(7);
        try (OneGroup merged = new OneGroup(function, types);
                OneGroup part = new OneGroup(function, types);
                OneGroup plain = new OneGroup(function, types)) {
            for (int round = 0; round < 100; round++) {
                List.of(merged, part, plain).forEach(OneGroup::reset);
                for (int i = random.nextInt(8); i > 0; i--) {
                    String[] row = randomRow(types, random);
                    plain.add(1, row);
                    if (function.startsWith("m") || random.nextBoolean()) {
                        part.add(1, row);
                    } else {
                        part.add(-2, row);
                        merged.add(3, row);
                    }
                    if (random.nextBoolean()) {
                        merged.merge(part);
                        part.reset();
                    }
                }
                assertThat(merged.merge(part).result()).isEqualTo(plain.result());
            }
        }
    }

    private static String[] randomRow(SqlType[] types, Random random) {
        return Stream.of(types)
                .map(VALUES::get)
                .map(values -> values.get(random.nextInt(values.size())))
                .toArray(String[]::new);
    }
}
