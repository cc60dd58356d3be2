package io.frazil.executor.eventtime;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

final class ForgettingOperatorTest {
    private static final long IDLE = 10;
    private static final Scan LEFT = scan(1, INT4, INT4);
    private static final Forgetting.Side SIDE = new Forgetting.Side(List.of(0), false);
    private static final Join JOIN = new Join(
            Join.Kind.FULL, LEFT, scan(2, INT4, INT4), List.of(new Join.Condition(0, Comparison.EQUAL, 0)), null, null);
    private static final List<Forgetting> PLANS = List.of(
            new Forgetting(JOIN, IDLE, List.of(SIDE, SIDE)),
            new Forgetting(topN(), IDLE, List.of(SIDE)),
            new Forgetting(new Aggregate(LEFT, List.of(0), List.of(), false), IDLE, List.of(SIDE)));

    /** The harness fails if a retraction ever takes back what the view does not have. */
    @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
    void whatIsForgottenIsNeverRetractedAndRestartsChangeNothing(@ForAll long seed) {
        Random random = new Random(seed);
        Plan plan = plan(PLANS.get(random.nextInt(PLANS.size())));
        try (ViewHarness stressed = ViewHarness.stressed(plan, random);
                ViewHarness calm = ViewHarness.calm(plan)) {
            long now = 0;
            for (int epoch = 0; epoch < 15; epoch++) {
                for (int change = random.nextInt(8); change > 0; change--) {
                    long relation = 1L + random.nextInt(2);
                    Row row = Row.of(random.nextInt(5), random.nextInt(3));
                    boolean deletes = calm.rows(relation).contains(row) && random.nextBoolean();
                    for (ViewHarness view : List.of(stressed, calm)) {
                        if (deletes) {
                            view.delete(relation, row);
                        } else {
                            view.insert(relation, row);
                        }
                    }
                }
                now += 1 + random.nextInt(9);
                assertThat(stressed.epochAt(now)).isEqualTo(calm.epochAt(now));
            }
            Map<Row, Long> before = stressed.result();
            assertThat(stressed.epochAt(now + IDLE)).isEqualTo(before);
            assertThat(stressed.dataflow().totalStateBytes()).isZero();
            assertThat(stressed.dataflow().nextDueTime()).isEqualTo(Long.MAX_VALUE);
            stressed.restart();
            assertThat(stressed.coldEntries()).isZero();
        }
    }

    private static TopN topN() {
        return new TopN(LEFT, List.of(0), List.of(new SortKey(1, false, false)), TopN.Ranking.RANK, 0, 2, true, false);
    }
}
