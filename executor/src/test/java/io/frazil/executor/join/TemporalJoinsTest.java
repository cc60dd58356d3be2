package io.frazil.executor.join;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Scan;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

final class TemporalJoinsTest {
    private static final Scan LEFT = scan(1, INT4, INT4);
    private static final Scan RIGHT = scan(2, INT4, INT4);
    private static final Row NULLS = Row.of(null, null);
    private static final List<Join.Condition> KEY = List.of(new Join.Condition(0, Comparison.EQUAL, 0));
    private static final List<Comparison> RANGES =
            List.of(Comparison.LESS, Comparison.LESS_OR_EQUAL, Comparison.GREATER, Comparison.GREATER_OR_EQUAL);

    @Property(tries = 150, seed = "7", shrinking = ShrinkingMode.OFF)
    void anAsOfJoinGivesTheNearestMatch(@ForAll long seed) {
        Random random = new Random(seed);
        Comparison range = RANGES.get(random.nextInt(RANGES.size()));
        boolean padded = random.nextBoolean();
        Join join = new Join(
                padded ? Join.Kind.LEFT_ASOF : Join.Kind.ASOF, LEFT, RIGHT, KEY, new Join.Condition(1, range, 1), null);
        Supplier<Row> rows = () -> Row.of(orNull(random, 2), orNull(random, 15));
        try (ViewHarness view = ViewHarness.stressed(plan(join), random)) {
            for (int epoch = 0; epoch < 10; epoch++) {
                view.changeRandomly(1, rows, false).changeRandomly(2, rows, false);
                List<Row> expected = new ArrayList<>();
                for (Row left : view.rows(1)) {
                    List<Row> nearest = matches(left, view.rows(2)).stream()
                            .filter(right -> left.get(1) != null && right.get(1) != null)
                            .filter(right -> range.holds(Long.compare(left.getLong(1), right.getLong(1))))
                            .sorted(Comparator.comparing(right -> Math.abs(left.getLong(1) - right.getLong(1))))
                            .limit(1)
                            .toList();
                    expected.addAll(joined(left, nearest, padded));
                }
                assertThat(view.epoch()).isEqualTo(counted(expected));
                assertThat(QueryHarness.stressed(random)
                                .with(1, view.rows(1))
                                .with(2, view.rows(2))
                                .run(join))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    @Property(tries = 100, seed = "8", shrinking = ShrinkingMode.OFF)
    void aLeftRowKeepsWhatItMetAtTheEndOfItsEpoch(@ForAll long seed) {
        Random random = new Random(seed);
        boolean padded = random.nextBoolean();
        boolean appendOnly = random.nextBoolean();
        Join join = new Join(padded ? Join.Kind.LEFT_LOOKUP : Join.Kind.LOOKUP, LEFT, RIGHT, KEY, null, null);
        Supplier<Row> rows = () -> Row.of(orNull(random, 3), orNull(random, 3));
        Map<Row, Deque<List<Row>>> given = new HashMap<>();
        try (ViewHarness view = ViewHarness.stressed(plan(new Lookup(join, appendOnly, List.of())), random)) {
            for (int epoch = 0; epoch < 10; epoch++) {
                view.changeRandomly(1, rows, appendOnly).changeRandomly(2, rows, false);
                view.rows(1).forEach(left -> given.putIfAbsent(left, new ArrayDeque<>()));
                List<Row> expected = new ArrayList<>();
                given.forEach((left, results) -> {
                    int copies = Collections.frequency(view.rows(1), left);
                    while (results.size() > copies) {
                        results.pop();
                    }
                    while (results.size() < copies) {
                        results.push(joined(left, matches(left, view.rows(2)), padded));
                    }
                    results.forEach(expected::addAll);
                });
                assertThat(view.epoch()).isEqualTo(counted(expected));
            }
        }
    }

    private static List<Row> matches(Row left, List<Row> rights) {
        return rights.stream()
                .filter(right -> left.get(0) != null && left.get(0).equals(right.get(0)))
                .toList();
    }

    private static List<Row> joined(Row left, List<Row> matches, boolean padded) {
        return matches.isEmpty() && padded
                ? List.of(left.concat(NULLS))
                : matches.stream().map(left::concat).toList();
    }

    private static Integer orNull(Random random, int bound) {
        return random.nextInt(12) == 0 ? null : Integer.valueOf(random.nextInt(bound));
    }
}
