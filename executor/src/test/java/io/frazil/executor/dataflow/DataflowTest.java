package io.frazil.executor.dataflow;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.UnionAll;
import io.frazil.core.plan.Values;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class DataflowTest {
    private static final Scan FIRST = new Scan(1, List.of(0), List.of(INT4));
    private static final Scan SECOND = new Scan(1, List.of(1), List.of(INT4));

    @Test
    void equalSubtreesAreBuiltOnceAndFeedEachConsumer() {
        PlanNode root = new UnionAll(List.of(count(FIRST), count(FIRST), count(SECOND)), List.of(INT8));
        try (ViewHarness view = ViewHarness.calm(plan(root))) {
            assertThat(view.dataflow().inputs()).map(Dataflow.Input::scan).containsExactly(FIRST, SECOND);
            assertThat(view.insert(1, Row.of(5, null)).epoch()).isEqualTo(Map.of(Row.of(1), 2L, Row.of(0), 1L));

            view.restart();
            assertThat(view.coldEntries()).isEqualTo(2);
        }
    }

    @Test
    void constantRowsAndEmptyAggregatesAreGivenOnce() {
        PlanNode constants = new Values(List.of(List.of(literal(INT8, 42))), List.of(INT8));
        try (ViewHarness view = ViewHarness.calm(plan(new UnionAll(List.of(constants, count(FIRST)), List.of(INT8))))) {
            assertThat(view.epoch()).isEqualTo(Map.of(Row.of(42), 1L, Row.of(0), 1L));

            view.restart();
            assertThat(view.insert(1, Row.of(5, 6)).epoch()).isEqualTo(Map.of(Row.of(42), 1L, Row.of(1), 1L));
        }
    }

    @Test
    void failingRowIsAnErrorUntilItIsRetracted() {
        Scan input = scan(1, INT4);
        Project divided = new Project(input, List.of(call("/(int4,int4)", INT4, literal(INT4, 6), column(input, 0))));
        try (ViewHarness view = ViewHarness.calm(plan(divided))) {
            assertThat(view.insert(1, Row.of(0)).insert(1, Row.of(2)).epoch()).containsOnlyKeys(Row.of(3));
            assertThat(view.errors()).containsOnlyKeys("22012 division by zero Failing row contains (0).");

            view.delete(1, Row.of(0)).epoch();
            assertThat(view.errors()).isEmpty();
        }
    }

    private static PlanNode count(Scan input) {
        AggregateCall call =
                new AggregateCall("count(any)", List.of(0), false, AggregateCall.NO_FILTER, List.of(), INT8);
        return new Aggregate(input, List.of(), List.of(call), false);
    }
}
