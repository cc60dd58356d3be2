package io.frazil.executor.sort;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.SortKey;
import io.frazil.core.value.Datum;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class SortOperatorTest {
    private static final Scan INPUT = scan(1, INT4, INT4);
    private static final List<SortKey> ASCENDING = List.of(new SortKey(0, false, false));

    @Property(tries = 100, seed = "8", shrinking = ShrinkingMode.OFF)
    void equalsAStableSortAndASlice(@ForAll long seed) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        int values = 2 << random.nextInt(10);
        for (int i = random.nextInt(random.nextBoolean() ? 30 : 3000); i > 0; i--) {
            Row row = Row.of(random.nextInt(20) == 0 ? null : random.nextInt(values), i);
            rows.addAll(Collections.nCopies(random.nextInt(5) == 0 ? 3 : 1, row));
        }
        boolean ordered = random.nextInt(5) > 0;
        SortKey key = new SortKey(0, random.nextBoolean(), random.nextBoolean());
        int offset = random.nextBoolean() ? 0 : random.nextInt(40);
        Integer limit = random.nextInt(4) == 0 ? null : random.nextInt(2 << random.nextInt(10));
        boolean withTies = ordered && limit != null && random.nextBoolean();
        Sort node = new Sort(INPUT, ordered ? List.of(key) : List.of(), count(offset), count(limit), withTies);

        List<Row> answer = QueryHarness.stressed(random).with(1, rows).run(node);

        Comparator<Row> order = comparator(key);
        if (ordered) {
            rows.sort(order);
        }
        int from = Math.min(offset, rows.size());
        int to = limit == null ? rows.size() : Math.min(rows.size(), from + limit);
        while (withTies && to > from && to < rows.size() && order.compare(rows.get(to - 1), rows.get(to)) == 0) {
            to++;
        }
        assertThat(answer).isEqualTo(rows.subList(from, to));
    }

    @Test
    void topRowsNeedLittleMemoryAndAWholeSortSpills() {
        List<Row> rows = IntStream.range(0, 20_000).mapToObj(i -> Row.of(-i, i)).toList();
        QueryHarness query = new QueryHarness().with(1, rows).withMemory(200_000);

        assertThat(query.run(new Sort(INPUT, ASCENDING, null, count(1), false)))
                .containsExactly(Row.of(-19_999, 19_999));
        assertThat(query.hasSpilled()).isFalse();
        assertThat(query.run(new Sort(INPUT, ASCENDING, null, null, false)))
                .hasSize(20_000)
                .isSortedAccordingTo(comparator(ASCENDING.get(0)));
        assertThat(query.hasSpilled()).isTrue();
    }

    @Test
    void countsMayBeParametersOrHugeButNotNegative() {
        QueryHarness query = new QueryHarness().with(1, List.of(Row.of(2, 0), Row.of(1, 0)));
        Sort node = new Sort(INPUT, ASCENDING, count(1), new Expression.Parameter(0, INT8), false);

        assertThat(query.withParameters(Datum.ofNull(INT8)).run(node)).containsExactly(Row.of(2, 0));
        assertThat(query.withParameters(Datum.ofWord(INT8, Long.MAX_VALUE)).run(node))
                .containsExactly(Row.of(2, 0));
        assertThatThrownBy(() -> query.withParameters(Datum.ofWord(INT8, -1)).run(node))
                .hasMessage("LIMIT must not be negative");
        assertThatThrownBy(() -> query.run(new Sort(INPUT, List.of(), count(-1), null, false)))
                .hasMessage("OFFSET must not be negative");
    }

    private static Expression count(Integer rows) {
        return rows == null ? null : literal(INT8, rows);
    }

    private static Comparator<Row> comparator(SortKey key) {
        Comparator<Long> values = key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(
                row -> row.getLong(0), key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
}
