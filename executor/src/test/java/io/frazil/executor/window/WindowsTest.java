package io.frazil.executor.window;

import static io.frazil.core.plan.AggregateCall.NO_FILTER;
import static io.frazil.core.plan.WindowCall.Unit.RANGE;
import static io.frazil.core.plan.WindowCall.Unit.ROWS;
import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.INTERVAL;
import static io.frazil.core.type.SqlType.TEXT;
import static io.frazil.core.type.SqlType.TIMESTAMP;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.SmallNumbers.ALL_EQUAL;
import static io.frazil.executor.harness.SmallNumbers.BY_BYTES;
import static io.frazil.executor.harness.SmallNumbers.orNull;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.plan.WindowCall.CurrentRow;
import io.frazil.core.plan.WindowCall.RowOffset;
import io.frazil.core.plan.WindowCall.Unbounded;
import io.frazil.core.plan.WindowCall.ValueOffset;
import io.frazil.core.type.SqlType;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class WindowsTest {
    private static final int ORDER = 1;
    private static final int VALUE = 2;
    private static final int COUNT = 3;
    private static final int OFFSET = 4;
    private static final int FLAG = 5;
    private static final int WORD = 6;
    private static final int COMMA = 7;
    private static final Scan INPUT = scan(1, INT4, INT4, INT4, INT4, INT4, BOOLEAN, TEXT, TEXT);
    private static final List<SortKey> ASCENDING = List.of(new SortKey(ORDER, false, false));
    private static final WindowCall.Frame RUNNING = new WindowCall.Frame(RANGE, new Unbounded(), new CurrentRow());
    private static final WindowCall.Frame WHOLE = new WindowCall.Frame(ROWS, new Unbounded(), new Unbounded());

    @Property(tries = 400, seed = "17", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualRecomputation(@ForAll long seed) {
        Random random = new Random(seed);
        List<SortKey> order = random.nextInt(8) == 0
                ? List.of()
                : List.of(new SortKey(ORDER, random.nextBoolean(), random.nextBoolean()));
        List<WindowCall> calls = Stream.generate(() -> randomCall(random, randomFrame(random, !order.isEmpty())))
                .limit(1 + random.nextInt(3))
                .toList();
        Window node = new Window(INPUT, random.nextBoolean() ? List.of(0) : List.of(), order, calls);
        // The first three columns decide the others, and so the order of the rows' bytes.
        Comparator<Row> ties = Comparator.comparing(row -> row.select(List.of(0, ORDER, VALUE)), BY_BYTES);
        int spread = 3 + random.nextInt(30);
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 8; epoch++) {
                view.changeRandomly(
                        1, () -> row(random.nextInt(2), orNull(random, spread), orNull(random, 5)), epoch < 2);
                assertThat(view.epoch())
                        .as("%s", node)
                        .isEqualTo(counted(WindowModel.recompute(node, view.rows(1), ties)));
            }
            assertThat(QueryHarness.stressed(random).with(1, view.rows(1)).run(node))
                    .as("%s", node)
                    .isEqualTo(WindowModel.recompute(node, view.rows(1), ALL_EQUAL));
        }
    }

    @Test
    void appendingReadsOnlyTheEndOfThePartition() {
        checkLocal(
                row(0, 5000, 1),
                over("row_number()", INT8, RUNNING),
                over("rank()", INT8, RUNNING),
                over("sum(int4)", INT8, RUNNING, VALUE),
                over("last_value(anyelement)", INT4, RUNNING, VALUE));
    }

    @Test
    void changeInTheMiddleReadsOnlyItsSurroundings() {
        checkLocal(
                row(0, 700, 2),
                over("lag(anyelement)", INT4, RUNNING, VALUE),
                over("dense_rank()", INT8, RUNNING),
                over("min(int4)", INT4, new WindowCall.Frame(ROWS, new RowOffset(-3), new RowOffset(2)), VALUE),
                over("sum(int4)", INT8, new WindowCall.Frame(RANGE, plus(-3), new CurrentRow()), VALUE),
                over("max(int4)", INT4, RUNNING, VALUE),
                over("max(int4)", INT4, WHOLE, VALUE),
                over("first_value(anyelement)", INT4, WHOLE, VALUE),
                over("last_value(anyelement)", INT4, WHOLE, VALUE));
    }

    @Test
    void failingCallIsAnErrorUntilItsRowGoes() {
        Scan input = scan(1, INT4, INT4);
        Window node =
                new Window(input, List.of(), ASCENDING, List.of(over("nth_value(anyelement,int4)", INT4, WHOLE, 1, 0)));
        try (ViewHarness view = ViewHarness.calm(plan(node))) {
            view.insert(1, Row.of(0, 5)).insert(1, Row.of(1, 6));
            assertThat(view.epoch()).isEqualTo(Map.of(Row.of(1, 6, 5), 1L));
            assertThat(view.errors())
                    .containsOnlyKeys(
                            "22016 argument of nth_value must be greater than zero Failing row contains (0, 5).");
            assertThatThrownBy(() -> new QueryHarness().with(1, view.rows(1)).run(node))
                    .hasMessage("argument of nth_value must be greater than zero");

            assertThat(view.delete(1, Row.of(0, 5)).epoch()).isEqualTo(Map.of(Row.of(1, 6, 6), 1L));
            assertThat(view.errors()).isEmpty();
        }
    }

    @Test
    void boundaryThatOverflowsIsBeyondAllValues() {
        WindowCall count = over("count()", INT8, new WindowCall.Frame(RANGE, plus(1), plus(5)));
        Window node = new Window(scan(1, INT4, INT4), List.of(), ASCENDING, List.of(count));
        Row last = Row.of(0, Integer.MAX_VALUE);
        Row earlier = Row.of(0, Integer.MAX_VALUE - 2);

        assertThat(new QueryHarness().with(1, List.of(last, earlier)).run(node))
                .containsExactly(earlier.concat(Row.of(1)), last.concat(Row.of(0)));
    }

    @Test
    void frameOfAMonthCanStartEarlierForALaterRow() {
        Scan input = scan(1, INT4, TIMESTAMP);
        ValueOffset monthAgo = new ValueOffset(
                call("-(timestamp,interval)", TIMESTAMP, column(input, ORDER), literal(INTERVAL, "1 month")));
        WindowCall count = over("count()", INT8, new WindowCall.Frame(RANGE, monthAgo, new CurrentRow()));
        Row late = Row.of(0, "2026-03-30 23:00:00");
        Row later = Row.of(0, "2026-03-31 01:00:00");
        try (ViewHarness view = ViewHarness.calm(plan(new Window(input, List.of(), ASCENDING, List.of(count))))) {
            view.insert(1, late).insert(1, later).epoch();

            assertThat(view.insert(1, Row.of(0, "2026-02-28 12:00:00")).epoch())
                    .containsKeys(late.concat(Row.of(1)), later.concat(Row.of(3)));
        }
    }

    private static void checkLocal(Row added, WindowCall... calls) {
        try (ViewHarness view = ViewHarness.calm(plan(new Window(INPUT, List.of(0), ASCENDING, List.of(calls))))) {
            IntStream.range(0, 2000).forEach(i -> view.insert(1, row(0, i, i % 5)));
            view.epoch();
            view.restart();
            long reads = view.coldReads();

            assertThat(view.insert(1, added).epoch()).hasSize(2001);
            assertThat(view.emittedRows()).isLessThan(30);
            assertThat(view.coldReads() - reads).isLessThan(400);
        }
    }

    private static Row row(int key, Integer order, Integer value) {
        int mixed = value == null ? 5 : value;
        return Row.of(
                key,
                order,
                value,
                1 + mixed % 3,
                value == null ? null : value - 2,
                mixed % 2 == 0 ? "t" : "f",
                value,
                ",");
    }

    private static WindowCall randomCall(Random random, WindowCall.Frame frame) {
        List<WindowCall> unframed = List.of(
                over("row_number()", INT8, frame),
                over("rank()", INT8, frame),
                over("dense_rank()", INT8, frame),
                over("percent_rank()", FLOAT8, frame),
                over("cume_dist()", FLOAT8, frame),
                over("ntile(int4)", INT4, frame, COUNT),
                over("lag(anyelement)", TEXT, frame, WORD),
                over("lead(anyelement,int4)", INT4, frame, VALUE, COUNT),
                over("lag(anycompatible,int4,anycompatible)", INT4, frame, VALUE, OFFSET, ORDER));
        List<WindowCall> framed = List.of(
                over("count()", INT8, frame),
                over("sum(int4)", INT8, frame, VALUE),
                over("min(int4)", INT4, frame, VALUE),
                over("string_agg(text,text)", TEXT, frame, WORD, COMMA),
                over("first_value(anyelement)", INT4, frame, VALUE),
                over("last_value(anyelement)", TEXT, frame, WORD),
                over("nth_value(anyelement,int4)", INT4, frame, VALUE, COUNT),
                new WindowCall("max(int4)", List.of(VALUE), FLAG, frame, INT4),
                new WindowCall("sum(int4)", List.of(VALUE), FLAG, frame, INT8),
                new WindowCall("last_value(anyelement)", List.of(VALUE), FLAG, frame, INT4));
        List<WindowCall> calls = random.nextInt(4) == 0 ? unframed : framed;
        return calls.get(random.nextInt(calls.size()));
    }

    private static WindowCall.Frame randomFrame(Random random, boolean ordered) {
        WindowCall.Unit unit = random.nextBoolean() ? ROWS : RANGE;
        List<WindowCall.Edge> edges = Stream.<WindowCall.Edge>generate(() -> switch (random.nextInt(4)) {
                    case 0 -> new Unbounded();
                    case 1 -> new CurrentRow();
                    default -> {
                        int offset = random.nextInt(9) - 4;
                        yield unit == ROWS ? new RowOffset(offset) : ordered ? plus(offset) : new Unbounded();
                    }
                })
                .limit(2)
                .toList();
        return new WindowCall.Frame(unit, edges.get(0), edges.get(1));
    }

    private static ValueOffset plus(int offset) {
        return new ValueOffset(call("+(int4,int4)", INT4, column(INPUT, ORDER), literal(INT4, offset)));
    }

    private static WindowCall over(String function, SqlType type, WindowCall.Frame frame, Integer... arguments) {
        return new WindowCall(function, List.of(arguments), NO_FILTER, frame, type);
    }
}
