package io.frazil.executor.expand;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.SmallNumbers.orNull;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sort;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class ExpansionTest {
    private static final Scan INPUT = scan(1, INT4, INT4);
    private static final List<Expression.Call> SERIES = List.of(seriesUpTo(0), seriesUpTo(1));

    @Property(tries = 20, seed = "11", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualRecomputation(@ForAll long seed) {
        Random random = new Random(seed);
        Expand node = new Expand(INPUT, SERIES, random.nextBoolean(), random.nextBoolean());
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 5; epoch++) {
                view.changeRandomly(1, () -> Row.of(orNull(random, 3), orNull(random, 3)), false);
                assertThat(view.epoch()).isEqualTo(counted(recompute(node, view.rows(1))));
            }
            List<Row> input = List.of(Row.of(2, 1), Row.of(0, null), Row.of(1, 2500), Row.of(3, 0));
            assertThat(QueryHarness.stressed(random).with(1, input).run(node)).isEqualTo(recompute(node, input));
        }
    }

    @Test
    void longSeriesIsMadeOnlyAsFarAsItIsRead() {
        Expand node = new Expand(INPUT, List.of(seriesUpTo(0)), false, false);
        QueryHarness query = new QueryHarness().with(1, List.of(Row.of(1_000_000_000, 0)));

        assertThat(query.run(new Sort(node, List.of(), null, literal(INT8, 3), false)))
                .hasSize(3);
        assertThat(query.run(node, 5)).hasSizeBetween(5, 10_000);
    }

    @Test
    void failingCallIsAnErrorUntilItsRowGoes() {
        Expression.Call stepped =
                call("generate_series(int4,int4,int4)", INT4, literal(INT4, 1), column(INPUT, 0), column(INPUT, 1));
        try (ViewHarness view = ViewHarness.calm(plan(new Expand(INPUT, List.of(stepped), false, true)))) {
            view.insert(1, Row.of(1, 0)).insert(1, Row.of(1, 1));
            assertThat(view.epoch()).isEqualTo(Map.of(Row.of(1, 1, 1), 1L));
            assertThat(view.errors())
                    .containsOnlyKeys("22023 step size cannot equal zero Failing row contains (1, 0).");

            view.delete(1, Row.of(1, 0)).epoch();
            assertThat(view.errors()).isEmpty();
        }
    }

    private static Expression.Call seriesUpTo(int column) {
        return call("generate_series(int4,int4)", INT4, literal(INT4, 1), column(INPUT, column));
    }

    private static List<Row> recompute(Expand node, List<Row> input) {
        List<Row> result = new ArrayList<>();
        for (Row row : input) {
            long first = Objects.requireNonNullElse(row.getLong(0), 0L);
            long second = Objects.requireNonNullElse(row.getLong(1), 0L);
            long count = Math.max(first, second);
            for (long i = 1; i <= Math.max(count, node.outer() ? 1 : 0); i++) {
                Row made = Row.of(i <= first ? i : null, i <= second ? i : null, i <= count ? i : null);
                result.add(row.concat(node.ordinality() ? made : made.select(List.of(0, 1))));
            }
        }
        return result;
    }
}
