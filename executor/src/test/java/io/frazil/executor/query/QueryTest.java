package io.frazil.executor.query;

import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Recursion;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.WorkTable;
import io.frazil.core.state.KeySelection;
import io.frazil.core.value.Datum;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class QueryTest {
    private static final Scan NUMBERS = scan(1, INT4);
    private static final WorkTable PREVIOUS = new WorkTable(1, List.of(INT4));

    private final QueryHarness query =
            new QueryHarness().with(1, numbers(0, 1000)).withBatchRows(10);

    @Test
    void readsOnlyAsFarAsItsReaderHas() {
        assertThat(query.run(apply("+", NUMBERS, 1), 2)).isEqualTo(numbers(1, 21));
        assertThat(query.scannedRows()).isEqualTo(20);
    }

    @Test
    void limitStopsItsOwnInputOnly() {
        PlanNode both = union(limit(NUMBERS, 2), limit(NUMBERS, 0), limit(apply("+", NUMBERS, 5), 30));

        assertThat(query.run(limit(both, 4))).containsExactly(Row.of(0), Row.of(1), Row.of(5), Row.of(6));
        assertThat(query.scannedRows()).isEqualTo(20);
    }

    @Test
    void rowPastTheLimitCannotFailTheQuery() {
        PlanNode shifted = apply("-", NUMBERS, 3);
        PlanNode divided =
                new Project(shifted, List.of(call("/(int4,int4)", INT4, literal(INT4, 6), column(shifted, 0))));

        assertThat(query.run(limit(divided, 3))).containsExactly(Row.of(-2), Row.of(-3), Row.of(-6));
        assertThatThrownBy(() -> query.run(limit(divided, 4))).hasMessage("division by zero");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void burstOfRowsWaitsInOrder(long memory) {
        PlanNode burst = values(IntStream.range(0, 5000).toArray());

        assertThat(query.withMemory(memory).run(union(burst, apply("+", burst, 5000))))
                .isEqualTo(numbers(0, 10_000));
        assertThat(query.hasSpilled()).isEqualTo(memory == 0);
    }

    @Test
    void scanIsOpenedWithEachKeyOfItsSeekOnceAndInOrder() {
        Expression first = new Expression.Parameter(0, INT4);
        Seek.Choice choice = new Seek.OneOf(List.of(first, new Expression.Parameter(1, INT4), first));
        Seek seek = new Seek(1, List.of(SortKey.ascending(0)), List.of(choice), null, null, Seek.Direction.ANY, null);
        query.withParameters(Datum.ofWord(INT4, 7), Datum.ofWord(INT4, 3))
                .run(new Scan(1, List.of(0), List.of(INT4)).with(seek));

        KeySelection keys = query.selections().get(0);
        assertThat(keys.wholeKeys()).isTrue();
        assertThat(keys.spans())
                .extracting(span -> HexFormat.of().formatHex(span.from()))
                .containsExactly("8103", "8107");
    }

    @Test
    void costlySubtreeRunsOnceForAllItsReaders() {
        List<Row> rows = query.run(union(limit(distinct(NUMBERS), 1), distinct(NUMBERS)));

        assertThat(rows).hasSize(1001);
        assertThat(query.scannedRows()).isEqualTo(1000);
    }

    @Test
    void volatileSubtreeRunsOnceOnlyIfItIsTheSameObject() {
        PlanNode once = randomNumber();

        assertThat(query.run(distinct(union(once, once)))).hasSize(1);
        assertThat(query.run(distinct(union(randomNumber(), randomNumber())))).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void recursionGivesRoundAfterRound(long memory) {
        Filter small =
                new Filter(PREVIOUS, new Expression.Compare(Comparison.LESS, column(PREVIOUS, 0), literal(INT4, 98)));

        assertThat(query.withMemory(memory).run(new Recursion(1, values(0, 1), apply("+", small, 2), true)))
                .isEqualTo(numbers(0, 100));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void recursionWithoutDuplicatesEndsOnACycle(long memory) {
        Recursion cycle = new Recursion(1, values(0, 0), apply("%", apply("+", PREVIOUS, 1), 7), false);

        assertThat(query.withMemory(memory).run(cycle)).isEqualTo(numbers(0, 7));
    }

    @Test
    void endlessRecursionStopsAtALimitOrWhenCancelled() {
        Recursion endless = new Recursion(1, values(0), apply("+", PREVIOUS, 1), true);
        assertThat(query.run(limit(endless, 50))).isEqualTo(numbers(0, 50));

        AtomicInteger checks = new AtomicInteger();
        query.withCancellation(() -> {
            if (checks.incrementAndGet() > 500) {
                throw new SqlException(SqlState.QUERY_CANCELED, "cancelled");
            }
        });
        assertThatThrownBy(() -> query.run(distinct(endless))).hasMessage("cancelled");
    }

    @Test
    void costlySubtreeThatEveryRoundReadsRunsOnce() {
        Recursion recursion = new Recursion(1, values(-1), union(PREVIOUS, distinct(NUMBERS)), false);

        assertThat(query.run(recursion)).isEqualTo(numbers(-1, 1000));
        assertThat(query.scannedRows()).isEqualTo(1000);
    }

    private static List<Row> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Row::of).toList();
    }

    private static PlanNode values(int... numbers) {
        return new Values(
                Arrays.stream(numbers)
                        .mapToObj(number -> List.of(literal(INT4, number)))
                        .toList(),
                List.of(INT4));
    }

    private static PlanNode randomNumber() {
        return new Values(List.of(List.of(call("random()", FLOAT8))), List.of(FLOAT8));
    }

    private static PlanNode apply(String operator, PlanNode input, int operand) {
        return new Project(
                input, List.of(call(operator + "(int4,int4)", INT4, column(input, 0), literal(INT4, operand))));
    }

    private static PlanNode limit(PlanNode input, int rows) {
        return new Sort(input, List.of(), null, literal(INT8, rows), false);
    }

    private static PlanNode distinct(PlanNode input) {
        return new Aggregate(input, List.of(0), List.of(), true);
    }

    private static PlanNode union(PlanNode... inputs) {
        return new UnionAll(List.of(inputs), inputs[0].types());
    }
}
