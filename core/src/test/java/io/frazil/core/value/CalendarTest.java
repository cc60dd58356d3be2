package io.frazil.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarTest {
    @Property(seed = "9", tries = 3000)
    void datesAgreeWithTheJdk(
            @ForAll @LongRange(min = Dates.MIN, max = Dates.MAX) long date,
            @ForAll @IntRange(min = -5000, max = 5000) int months) {
        LocalDate expected = LocalDate.ofEpochDay(date);

        assertThat(LocalDate.of(Dates.year(date), Dates.month(date), Dates.dayOfMonth(date)))
                .isEqualTo(expected);
        assertThat(Dates.of(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()))
                .isEqualTo(date);
        assertThat(Dates.isoYear(date)).isEqualTo(expected.get(IsoFields.WEEK_BASED_YEAR));
        assertThat(Dates.isoWeek(date)).isEqualTo(expected.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        assertThat(Dates.addMonths(date, months))
                .isEqualTo(expected.plusMonths(months).toEpochDay());
    }

    /** The JDK moves a skipped time forward, which is the same instant as reading it with the earlier offset. */
    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "Europe/Dublin", "+05:30"})
    void conversionsAgreeWithTheJdkAroundEveryChange(ZoneId zone) {
        ZoneConverter converter = new ZoneConverter(zone);
        Random random = new Random(10);
        for (int i = 0; i < 2000; i++) {
            Instant start = Instant.ofEpochSecond(random.nextLong(-3_000_000_000L, 4_000_000_000L));
            var change = zone.getRules().nextTransition(start);
            long second =
                    (change == null ? start : change.getInstant()).getEpochSecond() + 1800L * random.nextInt(-30, 30);
            long micros = second * Timestamps.MICROS_PER_SECOND;
            LocalDateTime local = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);

            assertThat(converter.offsetAt(micros))
                    .isEqualTo(zone.getRules()
                            .getOffset(Instant.ofEpochSecond(second))
                            .getTotalSeconds());
            assertThat(converter.toInstant(micros))
                    .isEqualTo(Timestamps.ofInstant(
                            local.atZone(zone).withLaterOffsetAtOverlap().toInstant()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "europe/berlin, Europe/Berlin",
        "utc, UTC",
        "-7, <-07>+07",
        "5.5, <+05:30>-05:30",
        "GMT+3, <-03>+03",
        "+05:30, <-05:30>+05:30"
    })
    void aSettingIsShownInAFormThatReadsBack(String setting, String shown) {
        assertThat(Zones.name(Zones.forSetting(setting))).isEqualTo(shown);
        assertThat(Zones.forSetting(shown)).isEqualTo(Zones.forSetting(setting));
    }
}
