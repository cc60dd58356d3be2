package io.frazil.core.value;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The units and fields of dates and intervals, with the spellings that PostgreSQL takes for each. */
public enum DateUnit {
    MICROSECOND("us usec usecs usecond useconds microsecon"),
    MILLISECOND("ms msec msecs msecond mseconds millisecon"),
    SECOND("s sec secs second seconds"),
    MINUTE("m min mins minute minutes"),
    HOUR("h hr hrs hour hours"),
    DAY("d day days"),
    WEEK("w week weeks"),
    MONTH("mon mons month months"),
    QUARTER("qtr quarter"),
    YEAR("y yr yrs year years"),
    DECADE("dec decs decade decades"),
    CENTURY("c cent century centuries"),
    MILLENNIUM("mil mils millennia millennium"),
    TIMEZONE("timezone"),
    TIMEZONE_HOUR("timezone_h"),
    TIMEZONE_MINUTE("timezone_m"),
    DAY_OF_WEEK("dow"),
    ISO_DAY_OF_WEEK("isodow"),
    DAY_OF_YEAR("doy"),
    ISO_YEAR("isoyear"),
    JULIAN("j jd julian"),
    EPOCH("epoch");

    /** PostgreSQL reads no more of a unit's name than this. */
    private static final int SIGNIFICANT_LENGTH = 10;

    private static final Map<String, DateUnit> BY_SPELLING = index();

    private final String spellings;

    DateUnit(String spellings) {
        this.spellings = spellings;
    }

    /** The unit that {@code word} names, in any case. */
    public static Optional<DateUnit> named(String word) {
        String significant = word.substring(0, Math.min(word.length(), SIGNIFICANT_LENGTH));
        return Optional.ofNullable(BY_SPELLING.get(significant.toLowerCase(Locale.ROOT)));
    }

    private static Map<String, DateUnit> index() {
        Map<String, DateUnit> units = new HashMap<>();
        for (DateUnit unit : values()) {
            List.of(unit.spellings.split(" ", -1)).forEach(spelling -> units.put(spelling, unit));
        }
        return Map.copyOf(units);
    }
}
