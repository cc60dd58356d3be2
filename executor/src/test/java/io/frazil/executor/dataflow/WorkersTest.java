package io.frazil.executor.dataflow;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.UnionAll;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ShuffledWorkers;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What several workers must keep as it is with one. Each operator's own properties run with several as well. */
final class WorkersTest {
    private static final Scan PAIRS = scan(1, INT4, INT4);
    private static final Scan OTHERS = scan(2, INT4, INT4);

    @Property(tries = 150, seed = "1")
    void anyGraphGivesTheResultAndErrorsOfOneWorker(@ForAll long seed) {
        Random random = new Random(seed);
        List<PlanNode> nodes = new ArrayList<>(List.of(PAIRS, OTHERS));
        for (int i = 0; i < 5; i++) {
            nodes.add(over(nodes.get(nodes.size() - 1), nodes.get(random.nextInt(nodes.size())), random));
        }
        PlanNode root = nodes.get(nodes.size() - 1);
        try (ViewHarness one = ViewHarness.calm(plan(root));
                ViewHarness many = ViewHarness.stressed(plan(root), random)) {
            for (int change = 0; change < 24; change++) {
                long relation = 1L + random.nextInt(2);
                Row row = Row.of(random.nextInt(4), random.nextInt(4));
                boolean present = one.rows(relation).contains(row);
                List.of(one, many).forEach(view -> change(view, relation, row, present));
                if (random.nextInt(4) == 0) {
                    assertThat(many.epoch()).isEqualTo(one.epoch());
                    assertThat(many.errors()).isEqualTo(one.errors());
                }
            }
        }
    }

    @Example
    void smallEpochWakesNoWorkerAndALargeOneDoes() {
        ShuffledWorkers workers = new ShuffledWorkers(5, 100, new Random(1));
        try (ViewHarness view =
                ViewHarness.withWorkers(plan(countBy(join(PAIRS, OTHERS), 1)), Long.MAX_VALUE, workers)) {
            assertThat(view.insert(1, Row.of(1, 7)).insert(2, Row.of(1, 8)).epoch())
                    .containsOnlyKeys(Row.of(7, 1));
            view.restart();
            assertThat(workers.runs()).isZero();
            for (int key = 0; key < 200; key++) {
                view.insert(1, Row.of(key, 7));
            }
            assertThat(view.epoch()).containsOnlyKeys(Row.of(7, 2));
            assertThat(workers.runs()).isPositive();
        }
    }

    @Example
    void exchangesStaySmallHoweverFarRowsFanOut() {
        Expand million = new Expand(
                PAIRS,
                List.of(call("generate_series(int4,int4)", INT4, literal(INT4, 1), column(PAIRS, 1))),
                false,
                false);
        PlanNode root = countBy(join(new Project(million, List.of(column(million, 2))), OTHERS), 2);
        ShuffledWorkers workers = new ShuffledWorkers(2, 0, new Random(1));
        try (ViewHarness view = ViewHarness.withWorkers(plan(root), 16 << 20, workers)) {
            for (int copy = 0; copy < 1000; copy++) {
                view.insert(1, Row.of(copy, 1000));
            }
            assertThat(view.insert(2, Row.of(5, 0)).epoch()).isEqualTo(Map.of(Row.of(0, 1000), 1L));
            assertThat(view.peakBatchBytes()).isLessThan(2 << 20);
        }
    }

    @Property(tries = 30, seed = "1")
    void appendOnlyDistinctShowsTheSameSpellingWithAnyWorkers(@ForAll long seed) {
        PlanNode distinct = new Aggregate(scan(1, NUMERIC), List.of(0), List.of(), true);
        try (ViewHarness one = ViewHarness.calm(plan(distinct));
                ViewHarness many = ViewHarness.stressed(plan(distinct), new Random(seed))) {
            for (List<String> epoch : List.of(List.of("1.00", "1.0", "1.000"), List.of("1", "2.0", "2"))) {
                epoch.forEach(value -> List.of(one, many).forEach(view -> view.insert(1, Row.of(value))));
                assertThat(many.epoch()).isEqualTo(one.epoch());
            }
        }
    }

    private static void change(ViewHarness view, long relation, Row row, boolean present) {
        if (present) {
            view.delete(relation, row);
        } else {
            view.insert(relation, row);
        }
    }

    /** Some operator that gives two integers again. */
    private static PlanNode over(PlanNode input, PlanNode other, Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> new UnionAll(List.of(input, other), input.types());
            case 1 -> pick(join(input, other), random.nextInt(4), random.nextInt(4));
            case 2 -> pick(new Join(Join.Kind.FULL, input, other, onFirstColumns(), null, null), 0, 2);
            case 3 -> pick(new Aggregate(input, List.of(random.nextInt(2)), List.of(greatest()), false), 0, 1);
            case 4 -> pick(new Aggregate(input, List.of(), List.of(greatest()), false), 0, 0);
            default ->
                new Project(
                        input,
                        List.of(column(input, 0), call("/(int4,int4)", INT4, literal(INT4, 3), column(input, 1))));
        };
    }

    private static AggregateCall greatest() {
        return new AggregateCall("max(int4)", List.of(1), false, AggregateCall.NO_FILTER, List.of(), INT4);
    }

    private static PlanNode pick(PlanNode input, int first, int second) {
        return new Project(input, List.of(column(input, first), column(input, second)));
    }

    private static PlanNode join(PlanNode left, PlanNode right) {
        return new Join(Join.Kind.INNER, left, right, onFirstColumns(), null, null);
    }

    private static List<Join.Condition> onFirstColumns() {
        return List.of(new Join.Condition(0, Comparison.EQUAL, 0));
    }

    private static PlanNode countBy(PlanNode input, int key) {
        AggregateCall count = new AggregateCall("count()", List.of(), false, AggregateCall.NO_FILTER, List.of(), INT8);
        return new Aggregate(input, List.of(key), List.of(count), false);
    }
}
