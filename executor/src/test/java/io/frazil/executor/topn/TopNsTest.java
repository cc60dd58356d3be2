package io.frazil.executor.topn;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.SmallNumbers.ALL_EQUAL;
import static io.frazil.executor.harness.SmallNumbers.BY_BYTES;
import static io.frazil.executor.harness.SmallNumbers.byColumn;
import static io.frazil.executor.harness.SmallNumbers.orNull;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Scan;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.TopN.Ranking;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class TopNsTest {
    private static final Scan INPUT = scan(1, INT4, INT4, INT4);
    private static final List<SortKey> ASCENDING = List.of(new SortKey(1, false, false));

    @Property(tries = 300, seed = "13", shrinking = ShrinkingMode.OFF)
    void viewsAndQueriesEqualRecomputation(@ForAll long seed) {
        Random random = new Random(seed);
        long[] limits = {0, 1, 1, 2, 3, 7, 33, TopN.NO_LIMIT, Long.MAX_VALUE};
        TopN node = new TopN(
                INPUT,
                random.nextBoolean() ? List.of(0) : List.of(),
                random.nextInt(10) == 0
                        ? List.of()
                        : List.of(new SortKey(1, random.nextBoolean(), random.nextBoolean())),
                List.of(Ranking.values()).get(random.nextInt(4) % 3),
                random.nextBoolean() ? 0 : random.nextInt(4),
                limits[random.nextInt(limits.length)],
                random.nextBoolean(),
                random.nextInt(3) == 0);
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 10; epoch++) {
                view.changeRandomly(
                        1, () -> Row.of(orNull(random, 2), orNull(random, 8), random.nextInt(2)), node.appendOnly());
                assertThat(view.epoch()).as("%s", node).isEqualTo(counted(recompute(node, view.rows(1))));
            }
            assertThat(QueryHarness.stressed(random).with(1, view.rows(1)).run(node))
                    .as("%s", node)
                    .isEqualTo(recompute(node, view.rows(1)));
            if (!node.appendOnly()) {
                List.copyOf(view.rows(1)).forEach(row -> view.delete(1, row));
                view.epoch();
                view.restart();
                assertThat(view.coldEntries()).as("state left by %s", node).isZero();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Ranking.class)
    void appendOnlyInputKeepsOnlyTheTop(Ranking ranking) {
        try (ViewHarness view = filled(new TopN(INPUT, List.of(), ASCENDING, ranking, 0, 40, false, true))) {
            assertThat(view.result()).hasSize(40);
            assertThat(view.coldEntries()).isLessThan(100);
        }
    }

    @Test
    void changeInsideALargeTopTouchesOnlyItsEdge() {
        try (ViewHarness view = filled(new TopN(INPUT, List.of(), ASCENDING, Ranking.RANK, 0, 1500, false, false))) {
            long reads = view.coldReads();

            assertThat(view.delete(1, Row.of(0, 3, 0)).epoch()).hasSize(1500).containsKey(Row.of(0, 1500, 0));
            assertThat(view.emittedRows()).isEqualTo(2);
            assertThat(view.coldReads() - reads).isLessThan(200);
        }
    }

    private static ViewHarness filled(TopN node) {
        ViewHarness view = ViewHarness.calm(plan(node));
        IntStream.range(0, 2000).forEach(i -> view.insert(1, Row.of(0, i, 0)));
        view.epoch();
        view.restart();
        return view;
    }

    private static List<Row> recompute(TopN node, List<Row> input) {
        Comparator<Row> partition = node.partition().isEmpty() ? ALL_EQUAL : byColumn(0, false, false);
        Comparator<Row> order = node.order().stream()
                .map(key -> byColumn(key.column(), key.descending(), key.nullsFirst()))
                .reduce(partition, Comparator::thenComparing);
        List<Row> sorted = input.stream().sorted(order.thenComparing(BY_BYTES)).toList();
        List<Row> result = new ArrayList<>();
        long number = 0;
        long rank = 0;
        for (int i = 0; i < sorted.size(); i++) {
            Row row = sorted.get(i);
            number = i == 0 || partition.compare(row, sorted.get(i - 1)) != 0 ? 1 : number + 1;
            if (number == 1 || node.ranking() == Ranking.ROW_NUMBER) {
                rank = number;
            } else if (order.compare(row, sorted.get(i - 1)) != 0) {
                rank = node.ranking() == Ranking.RANK ? number : rank + 1;
            }
            if (rank > node.offset() && (node.limit() == TopN.NO_LIMIT || rank - node.offset() <= node.limit())) {
                result.add(node.withRank() ? row.concat(Row.of(rank)) : row);
            }
        }
        return result;
    }
}
