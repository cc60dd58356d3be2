package io.frazil.executor.setop;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.SmallNumbers.orNull;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.SetOperation.Kind;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class SetOperationsTest {
    @Property(tries = 60, seed = "7", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualRecomputation(@ForAll long seed) {
        Random random = new Random(seed);
        Kind kind = random.nextBoolean() ? Kind.INTERSECT : Kind.EXCEPT;
        SetOperation node = new SetOperation(kind, random.nextBoolean(), scan(1, INT4, INT4), scan(2, INT4, INT4));
        Supplier<Row> rows = () -> Row.of(orNull(random, 3), orNull(random, 2));
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 10; epoch++) {
                view.changeRandomly(1, rows, false).changeRandomly(2, rows, false);
                assertThat(view.epoch()).isEqualTo(counted(recompute(node, view.rows(1), view.rows(2))));
            }
            assertThat(QueryHarness.stressed(random)
                            .with(1, view.rows(1))
                            .with(2, view.rows(2))
                            .run(node))
                    .isEqualTo(recompute(node, view.rows(1), view.rows(2)));
        }
    }

    @Test
    void resultIsSpelledAsSomeCurrentLeftRowIs() {
        SetOperation node = new SetOperation(Kind.INTERSECT, false, scan(1, NUMERIC), scan(2, NUMERIC));
        try (ViewHarness view = ViewHarness.calm(plan(node))) {
            view.insert(1, Row.of("1.00")).insert(2, Row.of("1"));
            assertThat(view.epoch()).isEqualTo(Map.of(Row.of("1.00"), 1L));
            assertThat(view.insert(1, Row.of("1.0")).epoch()).hasSize(1);
            assertThat(view.delete(1, Row.of("1.00")).epoch()).isEqualTo(Map.of(Row.of("1.0"), 1L));
        }
    }

    private static List<Row> recompute(SetOperation node, List<Row> left, List<Row> right) {
        List<Row> unused = new ArrayList<>(right);
        List<Row> result = new ArrayList<>();
        for (Row row : node.all() ? left : left.stream().distinct().toList()) {
            if (unused.remove(row) == (node.kind() == Kind.INTERSECT)) {
                result.add(row);
            }
        }
        return result;
    }
}
