package io.frazil.functions.time;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.core.value.Zones;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import java.time.ZoneOffset;

/** {@code AT TIME ZONE}. */
public final class ZoneConversion {
    private final LastParsed<ZoneConverter> zones = namedZones();

    static LastParsed<ZoneConverter> namedZones() {
        return new LastParsed<>(name -> new ZoneConverter(Zones.forConversion(name)));
    }

    @Scalar(
            value = "timezone(text, timestamptz) -> timestamp",
            doc = "The local time of an instant in a zone, or the reverse. Also written value AT TIME ZONE zone.")
    public long toLocal(Bytes zone, long instant) {
        return Timestamps.isFinite(instant) ? Timestamps.check(zones.get(zone).toLocal(instant)) : instant;
    }

    @Scalar("timezone(text, timestamp) -> timestamptz")
    public long toInstant(Bytes zone, long local) {
        return Timestamps.isFinite(local) ? Timestamps.check(zones.get(zone).toInstant(local)) : local;
    }

    @Scalar("timezone(interval, timestamptz) -> timestamp")
    public static long toLocalAtOffset(Interval offset, long instant) {
        return Timestamps.isFinite(instant) ? Timestamps.add(instant, microsEast(offset)) : instant;
    }

    @Scalar("timezone(interval, timestamp) -> timestamptz")
    public static long toInstantAtOffset(Interval offset, long local) {
        return Timestamps.isFinite(local) ? Timestamps.add(local, -microsEast(offset)) : local;
    }

    private static long microsEast(Interval offset) {
        if (offset.months() != 0 || offset.days() != 0) {
            Bytes stored = new Bytes();
            offset.write(stored);
            String text = TextForm.show(Datum.ofBytes(SqlType.INTERVAL, stored), ZoneOffset.UTC);
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "interval time zone \"" + text + "\" must not include months or days");
        }
        return offset.micros() - offset.micros() % Timestamps.MICROS_PER_SECOND;
    }
}
