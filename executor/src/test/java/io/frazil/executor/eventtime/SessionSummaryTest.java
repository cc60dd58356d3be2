package io.frazil.executor.eventtime;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INT8;
import static io.frazil.core.type.SqlType.TIMESTAMP;
import static io.frazil.executor.harness.Plans.column;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

final class SessionSummaryTest {
    private static final Scan EVENTS = scan(1, INT4, TIMESTAMP, INT4);
    private static final Watermark WATERMARK = new Watermark.Scanned(1, 1);
    private static final long SECOND = 1_000_000;
    private static final List<AggregateCall> CALLS = List.of(
            new AggregateCall("sum(int4)", List.of(2), false, AggregateCall.NO_FILTER, List.of(), INT8),
            new AggregateCall("min(int4)", List.of(2), false, AggregateCall.NO_FILTER, List.of(), INT4));

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void aSummaryEqualsTheAggregateOfTheSessionsRowsAndIsFreed(@ForAll long seed) {
        Random random = new Random(seed);
        long gap = random.nextInt(1, 8) * SECOND;
        PlanNode rows =
                new Aggregate(new Sessions(EVENTS, 1, gap, List.of(0), WATERMARK), List.of(0, 3, 4), CALLS, false);
        Sessions summary = new Sessions(EVENTS, 1, gap, List.of(0), WATERMARK, CALLS);
        PlanNode shown = new Project(
                summary,
                Stream.of(0, 3, 4, 5, 6).map(index -> column(summary, index)).toList());
        try (ViewHarness expected = ViewHarness.calm(plan(rows));
                ViewHarness view = ViewHarness.stressed(plan(shown), random)) {
            for (int watermark = 30; watermark < 100; watermark += 7) {
                for (int count = random.nextInt(15); count > 0; count--) {
                    Row row = Row.of(random.nextInt(3), timeNear(watermark, random), random.nextInt(9));
                    expected.insert(1, row);
                    view.insert(1, row);
                }
                assertThat(view.watermark(1, 1, watermark * SECOND).epoch())
                        .isEqualTo(expected.watermark(1, 1, watermark * SECOND).epoch());
                assertThat(view.setAside()).isEqualTo(expected.setAside());
            }
            view.watermark(1, 1, 1000 * SECOND).epoch();
            view.restart();
            assertThat(view.coldEntries())
                    .as("the watermark, and a session without a time for each key")
                    .isLessThanOrEqualTo(4);
        }
    }

    private static String timeNear(int seconds, Random random) {
        LocalTime time = LocalTime.ofSecondOfDay(seconds + random.nextLong(-22, 20));
        return random.nextInt(20) == 0 ? null : "1970-01-01 " + time.format(DateTimeFormatter.ISO_LOCAL_TIME);
    }
}
