package io.frazil.executor.join;

import static io.frazil.core.plan.Comparison.EQUAL;
import static io.frazil.core.plan.Comparison.GREATER;
import static io.frazil.core.plan.Comparison.GREATER_OR_EQUAL;
import static io.frazil.core.plan.Comparison.LESS;
import static io.frazil.core.plan.Comparison.LESS_OR_EQUAL;
import static io.frazil.core.plan.Comparison.NOT_DISTINCT;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.executor.harness.Plans.appendOnlyPlan;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.SmallNumbers.orNull;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Condition;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.Scan;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class JoinsTest {
    private static final Scan LEFT = scan(1, INT4, INT4, INT4);
    private static final Scan RIGHT = scan(2, INT4, INT4, INT4);
    private static final Row NULLS = Row.of(null, null, null);
    private static final List<Condition> KEY = List.of(new Condition(0, EQUAL, 0));
    private static final List<Kind> KINDS = List.of(
            Kind.INNER, Kind.LEFT, Kind.RIGHT, Kind.FULL, Kind.SEMI, Kind.ANTI, Kind.MARK, Kind.SINGLE, Kind.THRESHOLD);
    private static final List<Comparison> RANGES = List.of(LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL);
    private static final Expression QUOTIENT_IS_POSITIVE = new Expression.Compare(
            GREATER,
            call("/(int4,int4)", INT4, new Expression.Input(2, INT4), new Expression.Input(5, INT4)),
            literal(INT4, 0));

    @Property(tries = 250, seed = "5", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualNestedLoops(@ForAll long seed) {
        Random random = new Random(seed);
        Join join = randomJoin(random);
        boolean appendOnly = (join.kind() == Kind.INNER || join.kind() == Kind.SEMI) && random.nextInt(3) == 0;
        Supplier<Row> rows = () -> Row.of(orNull(random, 4), orNull(random, 5), orNull(random, 6));
        try (ViewHarness view = ViewHarness.stressed(appendOnly ? appendOnlyPlan(join) : plan(join), random)) {
            for (int epoch = 0; epoch < 8; epoch++) {
                view.changeRandomly(1, rows, appendOnly).changeRandomly(2, rows, appendOnly);
                NestedLoops expected = new NestedLoops(join, view.rows(1), view.rows(2));
                assertThat(view.epoch()).as("%s", join).isEqualTo(counted(expected.rows));
                assertThat(view.errors()).as("%s", join).isEqualTo(expected.errors);
            }
            checkQuery(join, view.rows(1), view.rows(2), random);
        }
    }

    @Property(tries = 60, seed = "6", shrinking = ShrinkingMode.OFF)
    void packedSidesEqualNestedLoops(@ForAll long seed) {
        Random random = new Random(seed);
        Join shape = randomJoin(random);
        Join join = new Join(
                Kind.INNER, LEFT, RIGHT, shape.keys(), shape.range(), shape.residual(), true, random.nextBoolean());
        Supplier<Row> rows = () -> Row.of(orNull(random, 4), orNull(random, 5), orNull(random, 6));
        try (ViewHarness view = ViewHarness.stressed(plan(join), random)) {
            for (int epoch = 0; epoch < 8; epoch++) {
                view.changeRandomly(1, rows, true).changeRandomly(2, rows, join.packsRight());
                NestedLoops expected = new NestedLoops(join, view.rows(1), view.rows(2));
                assertThat(view.epoch()).as("%s", join).isEqualTo(counted(expected.rows));
                assertThat(view.errors()).as("%s", join).isEqualTo(expected.errors);
            }
        }
    }

    @Test
    void aHotKeyIsStoredInFewPacksOfWhichARangeReadsOnlyItsOwn() {
        Join join = new Join(Kind.INNER, LEFT, RIGHT, KEY, new Condition(1, GREATER, 1), null, true, false);
        try (ViewHarness view = manyLeftRows(join)) {
            assertThat(view.coldEntries()).isBetween(4L, 20L);
            long reads = view.coldReads();

            assertThat(view.insert(2, Row.of(0, 1997, 0)).epoch()).hasSize(999 + 2);
            assertThat(view.coldReads() - reads).isLessThan(8);
        }
    }

    @Test
    void replacingTheOnlyMatchTouchesNoLeftRow() {
        try (ViewHarness view = manyLeftRows(new Join(Kind.ANTI, LEFT, RIGHT, KEY, null, null))) {
            for (int value = 0; value < 5; value++) {
                view.delete(2, Row.of(0, 1000, value)).insert(2, Row.of(0, 1000, value + 1));
                assertThat(view.epoch()).isEmpty();
                assertThat(view.emittedRows()).isZero();
            }
        }
    }

    @Test
    void movingThresholdTouchesOnlyTheRowsThatCrossIt() {
        Join join = new Join(Kind.THRESHOLD, LEFT, RIGHT, List.of(), new Condition(1, GREATER, 1), null);
        try (ViewHarness view = manyLeftRows(join)) {
            long reads = view.coldReads();
            view.delete(2, Row.of(0, 1000, 0)).insert(2, Row.of(0, 1003, 0));

            assertThat(view.epoch()).hasSize(996);
            assertThat(view.emittedRows()).isEqualTo(3);
            assertThat(view.coldReads() - reads).isLessThan(100);
        }
    }

    @Test
    void rowsThatCannotMatchAreNotKept() {
        try (ViewHarness view = ViewHarness.calm(plan(new Join(Kind.FULL, LEFT, RIGHT, KEY, null, null)))) {
            assertThat(view.insert(1, NULLS).insert(2, NULLS).epoch()).isEqualTo(Map.of(NULLS.concat(NULLS), 2L));
            view.restart();

            assertThat(view.coldEntries()).isZero();
        }
    }

    private static ViewHarness manyLeftRows(Join join) {
        ViewHarness view = ViewHarness.calm(plan(join));
        IntStream.range(0, 2000).forEach(i -> view.insert(1, Row.of(0, i, 0)));
        view.insert(2, Row.of(0, 1000, 0)).epoch();
        view.restart();
        return view;
    }

    private static Join randomJoin(Random random) {
        Kind kind = KINDS.get(random.nextInt(KINDS.size()));
        List<Condition> keys = random.nextInt(5) == 0
                ? List.of()
                : List.of(new Condition(0, random.nextBoolean() ? EQUAL : NOT_DISTINCT, 0));
        boolean threshold = kind == Kind.THRESHOLD;
        return new Join(
                kind,
                LEFT,
                RIGHT,
                keys,
                threshold || random.nextBoolean() ? new Condition(1, RANGES.get(random.nextInt(4)), 1) : null,
                !threshold && random.nextBoolean() ? QUOTIENT_IS_POSITIVE : null);
    }

    private static void checkQuery(Join join, List<Row> left, List<Row> right, Random random) {
        List<Row> divisors =
                right.stream().filter(row -> !"0".equals(row.get(2))).toList();
        NestedLoops expected = new NestedLoops(join, left, divisors);
        QueryHarness query = QueryHarness.stressed(random).with(1, left).with(2, divisors);
        if (!expected.errors.isEmpty()) {
            assertThatThrownBy(() -> query.run(join))
                    .isInstanceOf(SqlException.class)
                    .hasMessageStartingWith("more than one row");
            return;
        }
        List<Row> result = query.run(join);
        assertThat(counted(result)).as("%s", join).isEqualTo(counted(expected.rows));
        assertThat(leftParts(result)).as("the order of left rows").isEqualTo(leftParts(expected.rows));
    }

    private static List<Row> leftParts(List<Row> rows) {
        return rows.stream().map(row -> row.select(List.of(0, 1, 2))).toList();
    }

    private static final class NestedLoops {
        final List<Row> rows = new ArrayList<>();
        final Map<String, Long> errors = new HashMap<>();

        NestedLoops(Join join, List<Row> left, List<Row> right) {
            List<Row> unmatched = new ArrayList<>(right);
            for (Row row : left) {
                List<Row> matches =
                        right.stream().filter(other -> match(join, row, other)).toList();
                unmatched.removeAll(matches);
                give(join.kind(), row, matches);
            }
            if (join.kind() == Kind.RIGHT || join.kind() == Kind.FULL) {
                unmatched.forEach(row -> rows.add(NULLS.concat(row)));
            }
        }

        private void give(Kind kind, Row row, List<Row> matches) {
            if (kind == Kind.MARK) {
                rows.add(row.concat(Row.of(matches.isEmpty() ? "f" : "t")));
            } else if (kind == Kind.SEMI || kind == Kind.THRESHOLD || kind == Kind.ANTI) {
                rows.addAll(matches.isEmpty() == (kind == Kind.ANTI) ? List.of(row) : List.of());
            } else if (kind == Kind.SINGLE && matches.size() > 1) {
                fail("21000 more than one row returned by a subquery used as an expression", row);
            } else if (matches.isEmpty() && kind != Kind.INNER && kind != Kind.RIGHT) {
                rows.add(row.concat(NULLS));
            } else {
                matches.forEach(match -> rows.add(row.concat(match)));
            }
        }

        private boolean match(Join join, Row left, Row right) {
            if (!join.keys().stream().allMatch(key -> holds(key, left, right))
                    || (join.range() != null && !holds(join.range(), left, right))) {
                return false;
            }
            if (join.residual() == null || left.get(2) == null || right.get(2) == null) {
                return join.residual() == null;
            }
            if (right.getLong(2) == 0) {
                fail("22012 division by zero", left.concat(right));
                return false;
            }
            return left.getLong(2) / right.getLong(2) > 0;
        }

        private static boolean holds(Condition condition, Row leftRow, Row rightRow) {
            Long left = leftRow.getLong(condition.left());
            Long right = rightRow.getLong(condition.right());
            return (left == null || right == null)
                    ? left == null && right == null && condition.comparison() == NOT_DISTINCT
                    : condition.comparison().holds(left.compareTo(right));
        }

        private void fail(String error, Row row) {
            errors.merge(error + " Failing row contains (" + String.join(", ", row.values()) + ").", 1L, Long::sum);
        }
    }
}
