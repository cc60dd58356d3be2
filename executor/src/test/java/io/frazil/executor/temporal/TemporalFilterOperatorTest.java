package io.frazil.executor.temporal;

import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.INTERVAL;
import static io.frazil.core.type.SqlType.TIMESTAMPTZ;
import static io.frazil.executor.harness.Plans.call;
import static io.frazil.executor.harness.Plans.literal;
import static io.frazil.executor.harness.Plans.plan;
import static io.frazil.executor.harness.Plans.scan;
import static io.frazil.executor.harness.ViewHarness.counted;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.value.Datum;
import io.frazil.executor.harness.Row;
import io.frazil.executor.harness.ViewHarness;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TemporalFilterOperatorTest {
    private static final long TICK = 250_000;
    private static final long START = micros("2026-06-15 12:00:00");
    private static final Scan INPUT = scan(1, TIMESTAMPTZ, TIMESTAMPTZ, INT4);
    private static final List<Comparison> INEQUALITIES =
            List.of(Comparison.LESS, Comparison.LESS_OR_EQUAL, Comparison.GREATER, Comparison.GREATER_OR_EQUAL);

    /** {@code column comparison now() - lag}. */
    private record Condition(int column, Comparison comparison, long lag) {
        boolean holds(Row row, long now) {
            return row.get(column) != null && comparison.holds(Long.compare(micros(row.get(column)), now - lag));
        }
    }

    @Property(tries = 100, seed = "6", shrinking = ShrinkingMode.OFF)
    void equalsRecomputationAndIsDueBeforeAnyRowCrosses(@ForAll long seed) {
        Random random = new Random(seed);
        boolean appendOnly = random.nextBoolean();
        List<Condition> conditions = Stream.generate(() -> new Condition(
                        random.nextInt(4) / 3, INEQUALITIES.get(random.nextInt(4)), TICK * (random.nextInt(30) - 10)))
                .limit(1 + random.nextInt(3))
                .toList();
        List<TemporalFilter.Bound> bounds = conditions.stream()
                .map(condition -> bound(condition.column(), condition.comparison(), condition.lag() + " microseconds"))
                .toList();
        try (ViewHarness view = ViewHarness.stressed(plan(new TemporalFilter(INPUT, bounds, appendOnly)), random)) {
            long now = START;
            for (int epoch = 0; epoch < 25; epoch++) {
                long time = now;
                view.changeRandomly(
                        1, () -> Row.of(timeNear(time, random), timeNear(time, random), random.nextInt(2)), appendOnly);
                assertThat(view.epochAt(now)).isEqualTo(recompute(view.rows(1), conditions, now));

                long due = view.dataflow().nextDueTime();
                assertThat(due).isGreaterThan(now);
                long lastQuiet = Math.min(due - 1, now + 100 * TICK);
                assertThat(recompute(view.rows(1), conditions, lastQuiet)).isEqualTo(view.result());
                now = random.nextBoolean() ? lastQuiet + 1 : now + TICK * random.nextInt(6);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowLeavesExactlyWhenDueAndThenNothingIsDue(boolean appendOnly) {
        try (ViewHarness view = ViewHarness.calm(newerThan("5 minutes", "UTC", appendOnly))) {
            view.insert(1, rowAt("2026-06-15 11:58:00")).epochAt(START);
            view.restart();

            long due = view.dataflow().nextDueTime();
            assertThat(due).isEqualTo(micros("2026-06-15 12:03:00"));
            assertThat(view.epochAt(due - 1)).hasSize(1);
            assertThat(view.epochAt(due)).isEmpty();
            assertThat(view.dataflow().nextDueTime()).isEqualTo(Long.MAX_VALUE);
        }
    }

    @Test
    void deletingARowThatHasLeftChangesNothing() {
        try (ViewHarness view = ViewHarness.calm(newerThan("5 minutes", "UTC", false))) {
            Row row = rowAt("2026-06-15 11:58:00");
            view.insert(1, row).epochAt(START);
            view.epochAt(micros("2026-06-15 13:00:00"));
            view.restart();

            assertThat(view.delete(1, row).epoch()).isEmpty();
            assertThat(view.emittedRows()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowComesBackWhenMonthArithmeticStepsBack(boolean appendOnly) {
        try (ViewHarness view = ViewHarness.calm(newerThan("1 month", "UTC", appendOnly))) {
            view.insert(1, rowAt("2026-02-28 12:00:00"));
            assertThat(view.epochAt(micros("2026-03-28 11:00:00"))).hasSize(1);
            for (String day : List.of("28", "29", "30")) {
                assertThat(view.dataflow().nextDueTime()).isEqualTo(micros("2026-03-" + day + " 12:00:00"));
                assertThat(view.epochAt(view.dataflow().nextDueTime())).isEmpty();
                view.restart();
                assertThat(view.dataflow().nextDueTime()).isEqualTo(micros("2026-03-" + day + " 24:00:00"));
                assertThat(view.epochAt(view.dataflow().nextDueTime())).hasSize(1);
            }
        }
    }

    @Test
    void rowComesBackWhenTheClocksGoBack() {
        try (ViewHarness view = ViewHarness.calm(newerThan("1 day", "Europe/Berlin", true))) {
            view.insert(1, rowAt("2026-10-24 00:30:00"));

            assertThat(view.epochAt(micros("2026-10-25 00:45:00"))).isEmpty();
            assertThat(view.dataflow().nextDueTime()).isEqualTo(micros("2026-10-25 01:00:00"));
            assertThat(view.epochAt(micros("2026-10-25 01:00:00"))).hasSize(1);
        }
    }

    @Test
    void appendOnlyRowsAreStoredInFewRunsThatGoWhenTheyExpire() {
        Random random = new Random(7);
        try (ViewHarness view = ViewHarness.withMemory(newerThan("10 seconds", "UTC", true), 50_000)) {
            for (int i = 0; i < 10_000; i++) {
                view.insert(1, rowAt(text(START - random.nextInt(10_000_000))));
            }
            view.epochAt(START);
            view.restart();
            assertThat(view.coldEntries()).isLessThan(50);

            List<Condition> conditions = List.of(new Condition(0, Comparison.GREATER, 10_000_000));
            assertThat(view.epochAt(START + 4_321_000))
                    .isEqualTo(recompute(view.rows(1), conditions, START + 4_321_000));
            assertThat(view.epochAt(START + 12_000_000)).isEmpty();
            view.restart();
            assertThat(view.coldEntries()).as("the window alone").isEqualTo(1);
        }
    }

    private static Plan newerThan(String interval, String zone, boolean appendOnly) {
        TemporalFilter filter = new TemporalFilter(INPUT, List.of(bound(0, Comparison.GREATER, interval)), appendOnly);
        return new Plan(filter, ZoneId.of(zone), false, List.of(), false);
    }

    private static TemporalFilter.Bound bound(int column, Comparison comparison, String lag) {
        return new TemporalFilter.Bound(
                column,
                comparison,
                call("-(timestamptz,interval)", TIMESTAMPTZ, new Expression.Now(), literal(INTERVAL, lag)));
    }

    private static Map<Row, Long> recompute(List<Row> rows, List<Condition> conditions, long now) {
        return counted(rows.stream()
                .filter(row -> conditions.stream().allMatch(condition -> condition.holds(row, now)))
                .toList());
    }

    private static String timeNear(long now, Random random) {
        return switch (random.nextInt(30)) {
            case 0 -> null;
            case 1 -> "infinity";
            case 2 -> "-infinity";
            case 3 -> "2999-01-01 00:00:00+00";
            default -> text(now + TICK * (random.nextInt(60) - 30));
        };
    }

    private static Row rowAt(String time) {
        return Row.of(time, null, 0);
    }

    private static long micros(String time) {
        return TextForm.parse(TIMESTAMPTZ, time, ZoneOffset.UTC).toCell().getLong();
    }

    private static String text(long micros) {
        return TextForm.show(Datum.ofWord(TIMESTAMPTZ, micros), ZoneOffset.UTC);
    }
}
