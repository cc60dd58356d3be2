package io.frazil.executor.eventtime;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.TIMESTAMP;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Hop;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.harness.QueryHarness;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

final class TimeWindowsTest {
    private static final Scan EVENTS = scan(1, INT4, TIMESTAMP);
    private static final long SECOND = 1_000_000;
    private static final DateTimeFormatter TEXT = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void aRowIsInEveryWindowThatHoldsItsTime(@ForAll long seed) {
        Random random = new Random(seed);
        int slide = 1 + random.nextInt(6);
        int size = 1 + random.nextInt(12);
        int offset = random.nextInt(slide);
        check(new Hop(EVENTS, 1, slide * SECOND, size * SECOND, offset * SECOND), random, (row, all) -> {
            long time = secondsOf(row);
            return LongStream.rangeClosed(time - size + 1, time)
                    .filter(start -> Math.floorMod(start, slide) == offset)
                    .mapToObj(start -> Row.of(text(start), text(start + size)))
                    .toList();
        });
    }

    @Property(tries = 120, seed = "2", shrinking = ShrinkingMode.OFF)
    void sessionsJoinAndSplitAsRowsComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        int gap = 1 + random.nextInt(8);
        check(new Sessions(EVENTS, 1, gap * SECOND, List.of(0), null), random, (row, all) -> {
            TreeSet<Long> times = new TreeSet<>();
            all.stream()
                    .filter(other -> other.get(0).equals(row.get(0)) && other.get(1) != null)
                    .forEach(other -> times.add(secondsOf(other)));
            long first = secondsOf(row);
            long last = first;
            while (times.lower(first) != null && first - times.lower(first) < gap) {
                first = times.lower(first);
            }
            while (times.higher(last) != null && times.higher(last) - last < gap) {
                last = times.higher(last);
            }
            return List.of(Row.of(text(first), text(last + gap)));
        });
    }

    @Test
    void aRowBehindTheWatermarkIsLateOnlyIfItsSessionIsClosed() {
        Sessions sessions = new Sessions(EVENTS, 1, 10 * SECOND, List.of(0), new Watermark.Scanned(1, 1));
        try (ViewHarness view = ViewHarness.calm(plan(sessions))) {
            view.insert(1, event(1, 0)).insert(1, event(2, 1)).insert(1, event(2, 9));
            view.watermark(1, 1, 15 * SECOND).epoch();
            view.restart();

            view.insert(1, event(1, 9)).insert(1, event(3, 5)).epoch();
            assertThat(view.setAside()).isEqualTo(2);

            view.insert(1, event(1, 10)).insert(1, event(2, 2)).insert(1, event(3, 6));
            assertThat(view.epoch())
                    .hasSize(6)
                    .containsKey(event(1, 0).concat(Row.of(text(0), text(10))))
                    .containsKey(event(2, 2).concat(Row.of(text(1), text(19))));

            assertThat(view.watermark(1, 1, 30 * SECOND).epoch()).hasSize(6);
            view.restart();
            assertThat(view.coldEntries()).as("the watermark alone").isEqualTo(1);
        }
    }

    private static void check(PlanNode node, Random random, BiFunction<Row, List<Row>, List<Row>> bounds) {
        Supplier<Row> rows =
                () -> random.nextInt(20) == 0 ? Row.of(0, null) : event(random.nextInt(2), random.nextInt(80) - 40);
        try (ViewHarness view = ViewHarness.stressed(plan(node), random)) {
            for (int epoch = 0; epoch < 10; epoch++) {
                List<Row> input = view.changeRandomly(1, rows, false).rows(1);
                List<Row> expected = input.stream()
                        .flatMap(row -> (row.get(1) == null ? List.of(Row.of(null, null)) : bounds.apply(row, input))
                                .stream().map(row::concat))
                        .toList();
                assertThat(view.epoch()).isEqualTo(counted(expected));
                assertThat(QueryHarness.stressed(random).with(1, input).run(node))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    private static Row event(int key, long seconds) {
        return Row.of(key, text(seconds));
    }

    private static String text(long seconds) {
        return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).format(TEXT);
    }

    private static long secondsOf(Row row) {
        return LocalDateTime.parse(row.get(1), TEXT).toEpochSecond(ZoneOffset.UTC);
    }
}
