package io.frazil.functions.format;

import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/** The abbreviation of a zone at an instant. The JDK drops those of the time zone database, so this finds them again. */
final class ZoneAbbreviations {
    /** The JDK's display names that the database has too. For all other zones it gives the offset, as in -03. */
    private static final Set<String> SHARED = Set.of(
            "ACDT", "ACST", "ADT", "AEDT", "AEST", "AKDT", "AKST", "AST", "AWST", "BST", "CAT", "CDT", "CEST", "CET",
            "CST", "EAT", "EDT", "EEST", "EET", "EST", "GMT", "HDT", "HKT", "HST", "IDT", "IST", "JST", "KST", "MDT",
            "MSK", "MST", "NDT", "NST", "NZDT", "NZST", "PDT", "PKT", "PST", "SAST", "SST", "UTC", "WAT", "WEST", "WET",
            "WIB", "WIT", "WITA");

    private ZoneAbbreviations() {}

    static String at(ZoneConverter converter, long instant) {
        boolean summer = converter
                .zone()
                .getRules()
                .isDaylightSavings(Instant.ofEpochSecond(Math.floorDiv(instant, Timestamps.MICROS_PER_SECOND)));
        String name = TimeZone.getTimeZone(converter.zone()).getDisplayName(summer, TimeZone.SHORT, Locale.US);
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(converter.offsetAt(instant));
        if (SHARED.contains(name)) {
            return name;
        }
        return offset.equals(ZoneOffset.UTC)
                ? "+00"
                : offset.getId().replaceFirst(":00$", "").replace(":", "");
    }
}
