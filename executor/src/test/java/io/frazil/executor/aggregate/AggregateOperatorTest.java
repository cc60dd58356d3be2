package io.frazil.executor.aggregate;

import static io.frazil.core.plan.AggregateCall.NO_FILTER;
import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.executor.harness.Plans.appendOnlyPlan;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.ViewHarness.counted;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class AggregateOperatorTest {
    private static final int KEY = 0;
    private static final int NUMBER = 1;
    private static final int WORD = 2;
    private static final int FLAG = 3;
    private static final int COMMA = 4;
    private static final int DECIMAL = 5;
    private static final Scan INPUT = scan(1, INT4, INT4, TEXT, BOOLEAN, TEXT, NUMERIC);
    private static final List<SortKey> BY_WORD_DESCENDING = List.of(new SortKey(WORD, true, true));
    private static final List<SortKey> BY_NUMBER_AND_WORD =
            List.of(new SortKey(NUMBER, false, true), new SortKey(WORD, false, false));
    private static final List<AggregateCall> CALLS = List.of(
            call("count()", INT8),
            call("sum(int4)", INT8, NUMBER),
            new AggregateCall("count(any)", List.of(NUMBER), false, FLAG, List.of(), INT8),
            new AggregateCall("sum(int4)", List.of(NUMBER), true, FLAG, List.of(), INT8),
            call("min(int4)", INT4, NUMBER),
            new AggregateCall("max(text)", List.of(WORD), false, FLAG, List.of(), TEXT),
            new AggregateCall(
                    "string_agg(text,text)", List.of(WORD, COMMA), false, NO_FILTER, BY_NUMBER_AND_WORD, TEXT),
            new AggregateCall("string_agg(text,text)", List.of(WORD, COMMA), true, NO_FILTER, BY_WORD_DESCENDING, TEXT),
            new AggregateCall("first_value(anyelement)", List.of(NUMBER), false, NO_FILTER, BY_NUMBER_AND_WORD, INT4),
            new AggregateCall("last_value(anyelement)", List.of(WORD), false, NO_FILTER, BY_NUMBER_AND_WORD, TEXT),
            new AggregateCall("sum(numeric)", List.of(DECIMAL), true, NO_FILTER, List.of(), NUMERIC));

    @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualRecomputation(@ForAll long seed) {
        Random random = new Random(seed);
        boolean appendOnly = random.nextInt(3) == 0;
        List<Integer> keys = random.nextInt(4) == 0 ? List.of() : List.of(KEY);
        Aggregate node = new Aggregate(INPUT, keys, CALLS, appendOnly);
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 15; epoch++) {
                view.changeRandomly(1, () -> randomRow(random), appendOnly);
                assertThat(view.epoch()).isEqualTo(recompute(view.rows(1), keys));
            }
            List<Row> answer =
                    QueryHarness.stressed(random).with(1, view.rows(1)).run(node);
            assertThat(counted(answer)).isEqualTo(view.result());
        }
    }

    @Property(tries = 30, seed = "4", shrinking = ShrinkingMode.OFF)
    void groupShowsTheShortestSpellingOfItsKeyThatIsPresent(@ForAll long seed) {
        Random random = new Random(seed);
        Aggregate node = new Aggregate(scan(1, NUMERIC), List.of(0), List.of(), false);
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 20; epoch++) {
                view.changeRandomly(1, () -> Row.of(randomDecimal(random)), false);
                assertThat(view.epoch())
                        .isEqualTo(counted(
                                distinctDecimals(view.rows(1), 0).map(Row::of).toList()));
            }
        }
    }

    @Test
    void appendOnlyDistinctNeverRetractsASpelling() {
        Aggregate node = new Aggregate(scan(1, NUMERIC), List.of(0), List.of(), true);
        try (ViewHarness view = ViewHarness.calm(appendOnlyPlan(node))) {
            view.insert(1, Row.of("1.00")).epoch();
            assertThat(view.insert(1, Row.of("1.0")).epoch()).containsOnlyKeys(Row.of("1.00"));
        }
    }

    @Test
    void groupEmitsOncePerEpochAndNotAtAllIfUnchanged() {
        Aggregate node = new Aggregate(scan(1, INT4, INT4), List.of(0), List.of(call("max(int4)", INT4, 1)), false);
        try (ViewHarness view = ViewHarness.calm(plan(node))) {
            IntStream.range(0, 5000).forEach(i -> view.insert(1, Row.of(i % 2, i)));
            view.epoch();
            assertThat(view.emittedRows()).isEqualTo(2);

            view.insert(1, Row.of(0, 7)).delete(1, Row.of(1, 4999)).delete(1, Row.of(1, 4997));
            assertThat(view.epoch()).containsOnlyKeys(Row.of(0, 4998), Row.of(1, 4995));
            assertThat(view.emittedRows()).isEqualTo(2);
        }
    }

    @Test
    void emptiedGroupsLeaveNoState() {
        try (ViewHarness view = ViewHarness.withMemory(plan(new Aggregate(INPUT, List.of(KEY), CALLS, false)), 0)) {
            Random random = new Random(5);
            IntStream.range(0, 100).forEach(i -> view.insert(1, randomRow(random)));
            view.epoch();
            List.copyOf(view.rows(1)).forEach(row -> view.delete(1, row));

            assertThat(view.epoch()).isEmpty();
            assertThat(view.coldEntries()).isZero();
        }
    }

    @Test
    void resultThatFailsIsAnErrorUntilItsCauseGoes() {
        Aggregate node =
                new Aggregate(scan(1, TEXT, FLOAT8), List.of(0), List.of(call("sum(float8)", FLOAT8, 1)), false);
        Row huge = Row.of("a", "1e308");
        try (ViewHarness view = ViewHarness.calm(plan(node))) {
            assertThat(view.insert(1, huge, 2).insert(1, Row.of("b", 1)).epoch())
                    .containsOnlyKeys(Row.of("b", 1));
            assertThat(view.errors())
                    .isEqualTo(Map.of("22003 value out of range: overflow Failing row contains (a).", 1L));
            assertThatThrownBy(() -> new QueryHarness().with(1, view.rows(1)).run(node))
                    .hasMessage("value out of range: overflow");

            view.restart();
            assertThat(view.delete(1, huge).epoch()).containsKey(Row.of("a", "1e+308"));
            assertThat(view.errors()).isEmpty();
        }
    }

    @Test
    void queryAggregatesInOrderOfArrivalWhereNoOrderDecides() {
        List<AggregateCall> calls = List.of(
                call("string_agg(text,text)", TEXT, 0, 1),
                new AggregateCall(
                        "string_agg(text,text)",
                        List.of(0, 1),
                        false,
                        NO_FILTER,
                        List.of(new SortKey(1, false, false)),
                        TEXT));
        List<Row> rows = List.of(Row.of("c", "-"), Row.of("a", "-"), Row.of("b", "-"));

        assertThat(new QueryHarness().with(1, rows).run(new Aggregate(scan(1, TEXT, TEXT), List.of(), calls, true)))
                .containsExactly(Row.of("c-a-b", "c-a-b"));
    }

    @Test
    void queryWithMoreGroupsThanMemorySpills() {
        Aggregate node = new Aggregate(scan(1, INT4), List.of(0), List.of(call("count()", INT8)), true);
        QueryHarness query = new QueryHarness()
                .withMemory(100_000)
                .with(
                        1,
                        IntStream.range(0, 15_000)
                                .mapToObj(i -> Row.of(i % 5000))
                                .toList());

        assertThat(counted(query.run(node)))
                .isEqualTo(counted(
                        IntStream.range(0, 5000).mapToObj(i -> Row.of(i, 3)).toList()));
        assertThat(query.hasSpilled()).isTrue();
    }

    private static AggregateCall call(String function, SqlType type, Integer... arguments) {
        return new AggregateCall(function, List.of(arguments), false, NO_FILTER, List.of(), type);
    }

    private static Row randomRow(Random random) {
        return Row.of(
                random.nextInt(10) == 0 ? null : random.nextInt(5),
                random.nextInt(5) == 0 ? null : random.nextInt(9) - 4,
                Character.toString('a' + random.nextInt(6)),
                random.nextInt(5) == 0 ? null : random.nextBoolean() ? "t" : "f",
                ",",
                randomDecimal(random));
    }

    private static BigDecimal randomDecimal(Random random) {
        return BigDecimal.valueOf(1 + random.nextInt(3)).setScale(random.nextInt(3));
    }

    private static Map<Row, Long> recompute(List<Row> rows, List<Integer> keys) {
        Map<Row, List<Row>> groups =
                keys.isEmpty() ? Map.of(Row.of(), rows) : rows.stream().collect(groupingBy(row -> row.select(keys)));
        return counted(groups.entrySet().stream()
                .map(group -> group.getKey().concat(results(group.getValue())))
                .toList());
    }

    private static Row results(List<Row> rows) {
        List<Row> flagged =
                rows.stream().filter(row -> "t".equals(row.get(FLAG))).toList();
        List<Row> ordered = rows.stream()
                .sorted(Comparator.comparing((Row row) -> row.getLong(NUMBER), Comparator.nullsFirst(Long::compare))
                        .thenComparing(row -> row.get(WORD)))
                .toList();
        return Row.of(
                rows.size(),
                numbers(rows).reduce(Long::sum).orElse(null),
                numbers(flagged).count(),
                numbers(flagged).distinct().reduce(Long::sum).orElse(null),
                numbers(rows).min(Long::compare).orElse(null),
                words(flagged).max(String::compareTo).orElse(null),
                rows.isEmpty() ? null : words(ordered).collect(joining(",")),
                rows.isEmpty()
                        ? null
                        : words(rows)
                                .distinct()
                                .sorted(Comparator.reverseOrder())
                                .collect(joining(",")),
                rows.isEmpty() ? null : ordered.get(0).get(NUMBER),
                rows.isEmpty() ? null : ordered.get(rows.size() - 1).get(WORD),
                distinctDecimals(rows, DECIMAL).reduce(BigDecimal::add).orElse(null));
    }

    private static Stream<Long> numbers(List<Row> rows) {
        return rows.stream().map(row -> row.getLong(NUMBER)).filter(Objects::nonNull);
    }

    private static Stream<String> words(List<Row> rows) {
        return rows.stream().map(row -> row.get(WORD));
    }

    /** Each value in its shortest spelling. */
    private static Stream<BigDecimal> distinctDecimals(List<Row> rows, int column) {
        TreeSet<BigDecimal> values = new TreeSet<>();
        rows.stream()
                .map(row -> new BigDecimal(row.get(column)))
                .sorted(Comparator.comparingInt(BigDecimal::scale))
                .forEachOrdered(values::add);
        return values.stream();
    }
}
