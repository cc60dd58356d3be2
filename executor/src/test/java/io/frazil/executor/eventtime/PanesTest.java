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
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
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

final class PanesTest {
    private static final Scan EVENTS = scan(1, INT4, TIMESTAMP, INT4);
    private static final long SECOND = 1_000_000;
    private static final List<AggregateCall> CALLS = List.of(
            new AggregateCall("sum(int4)", List.of(2), false, AggregateCall.NO_FILTER, List.of(), INT8),
            new AggregateCall("min(int4)", List.of(2), false, AggregateCall.NO_FILTER, List.of(), INT4));

    @Property(tries = 80, seed = "1", shrinking = ShrinkingMode.OFF)
    void panesGiveWhatAggregatingEachWindowAndHoldingItGives(@ForAll long seed) {
        Random random = new Random(seed);
        long slide = random.nextInt(1, 7) * SECOND;
        long size = slide + random.nextInt(1, 12) * SECOND;
        Hop hop = new Hop(EVENTS, 1, slide, size, random.nextLong(slide / SECOND) * SECOND);
        Watermark start = new Watermark.Floored(
                new Watermark.Shifted(new Watermark.Scanned(1, 1), slide - size), slide, hop.offset());
        PlanNode held = new Hold(
                new Closing(
                        new Aggregate(hop, List.of(3, 0, 4), CALLS, true),
                        List.of(new Closing.Gate(0, 3, start)),
                        List.of(new Closing.Release(Closing.Part.GROUPS, TIMESTAMP, start, 0))),
                0,
                start);
        PlanNode shown = new Project(
                held, Stream.of(1, 0, 2, 3, 4).map(index -> column(held, index)).toList());
        try (ViewHarness expected = ViewHarness.calm(plan(shown));
                ViewHarness view = ViewHarness.stressed(plan(new Panes(hop, List.of(0), CALLS, start)), random)) {
            for (int watermark = 30; watermark < 130; watermark += random.nextInt(15)) {
                for (int count = random.nextInt(12); count > 0; count--) {
                    Row row = Row.of(random.nextInt(3), timeNear(watermark, random), random.nextInt(9));
                    expected.insert(1, row);
                    view.insert(1, row);
                }
                assertThat(view.watermark(1, 1, watermark * SECOND).epoch())
                        .isEqualTo(expected.watermark(1, 1, watermark * SECOND).epoch());
                assertThat(view.setAside()).isEqualTo(expected.setAside());
            }
            assertThat(view.watermark(1, 1, 1000 * SECOND).epoch())
                    .isEqualTo(expected.watermark(1, 1, 1000 * SECOND).epoch());
            view.restart();
            assertThat(view.coldEntries()).as("the watermark alone").isLessThanOrEqualTo(1);
        }
    }

    private static String timeNear(int seconds, Random random) {
        LocalTime time = LocalTime.ofSecondOfDay(seconds + random.nextLong(-25, 30));
        return random.nextInt(20) == 0 ? "-infinity" : "1970-01-01 " + time.format(DateTimeFormatter.ISO_LOCAL_TIME);
    }
}
