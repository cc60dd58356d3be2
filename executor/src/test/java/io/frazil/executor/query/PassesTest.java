package io.frazil.executor.query;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.executor.harness.Plans;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Too many keys for one pass give what they give with memory to spare. */
class PassesTest {
    private static final PlanNode FIRST = Plans.scan(1, INT4);
    private static final PlanNode SECOND = Plans.scan(2, INT8);

    @Test
    void aggregate() {
        AggregateCall count = new AggregateCall("count()", List.of(), false, AggregateCall.NO_FILTER, List.of(), INT8);
        assertSameInPasses(new Aggregate(FIRST, List.of(0), List.of(count), true));
    }

    @Test
    void joins() {
        for (Join.Kind kind : List.of(Join.Kind.FULL, Join.Kind.ANTI)) {
            assertSameInPasses(
                    new Join(kind, FIRST, SECOND, List.of(new Join.Condition(0, Comparison.EQUAL, 0)), null, null));
        }
    }

    @Test
    void setOperations() {
        PlanNode second = Plans.scan(2, INT4);
        for (SetOperation.Kind kind : SetOperation.Kind.values()) {
            assertSameInPasses(new SetOperation(kind, false, FIRST, second));
            assertSameInPasses(new SetOperation(kind, true, FIRST, second));
        }
    }

    @Test
    void exceptWithFewRightRows() {
        PlanNode few = new Sort(Plans.scan(2, INT4), List.of(), null, Plans.literal(INT8, 10), false);
        assertSameInPasses(new SetOperation(SetOperation.Kind.EXCEPT, false, FIRST, few));
    }

    @Test
    void partitions() {
        WindowCall.Edge end = new WindowCall.Unbounded();
        WindowCall.Frame whole = new WindowCall.Frame(WindowCall.Unit.ROWS, end, end);
        WindowCall count = new WindowCall("count()", List.of(), AggregateCall.NO_FILTER, whole, INT8);
        assertSameInPasses(new Window(FIRST, List.of(0), List.of(), List.of(count)));
        assertSameInPasses(new TopN(FIRST, List.of(0), List.of(), TopN.Ranking.ROW_NUMBER, 0, 1, true, true));
    }

    private static void assertSameInPasses(PlanNode plan) {
        assertThat(counted(plan, 0)).isNotEmpty().isEqualTo(counted(plan, Long.MAX_VALUE));
    }

    private static Map<Row, Integer> counted(PlanNode plan, long memory) {
        Map<Row, Integer> copies = new HashMap<>();
        new QueryHarness()
                .withMemory(memory)
                .with(1, keys(0))
                .with(2, keys(3000))
                .run(plan)
                .forEach(row -> copies.merge(row, 1, Integer::sum));
        return copies;
    }

    /** Some keys come again after the memory is full, and some are null. */
    private static List<Row> keys(long least) {
        return LongStream.range(0, 12_000)
                .mapToObj(number -> Row.of(number % 1000 == 999 ? null : (Object) (least + number % 9000)))
                .toList();
    }
}
