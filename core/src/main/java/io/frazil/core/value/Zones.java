package io.frazil.core.value;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Time zones by the names that PostgreSQL takes, in any case: those of the time zone database, everyday abbreviations,
 * and POSIX offsets such as {@code UTC+3} or {@code +03:00}, which count <em>west</em> of Greenwich.
 */
public final class Zones {
    private static final Pattern POSIX =
            Pattern.compile("(?:[a-z]*|<[^>]*>)([+-]?)(\\d{1,3})(?::(\\d{1,2})(?::(\\d{1,2}))?)?");
    private static final Pattern INTERVAL = Pattern.compile("INTERVAL '([+-]?)(\\d{1,2})(?::([0-5]\\d)| hours?)'");
    private static final Pattern HOURS = Pattern.compile("[+-]?(\\d{1,3}(\\.\\d{0,9})?|\\.\\d{1,9})");

    private static final Map<String, String> NAMES = ZoneId.getAvailableZoneIds().stream()
            .filter(name -> !name.startsWith("SystemV/"))
            .collect(toUnmodifiableMap(Zones::lower, name -> name));

    /** Names of the time zone database that the JDK leaves out. */
    private static final Map<String, String> OMITTED_NAMES =
            Map.of("est", "-05:00", "mst", "-07:00", "hst", "-10:00", "roc", "Asia/Taipei");

    private static final Map<String, ZoneOffset> ABBREVIATIONS = abbreviations("""
            Z z zulu ut utc uct gmt wet
            +01:00 bst cet met mez wat wetdst
            +02:00 cest cetdst eet ist mest mesz metdst sast
            +03:00 eat eest eetdst idt msk
            +03:30 irt
            +04:00 msd mut ret sct
            +04:30 aft
            +05:00 mvt pkt uzt
            +05:45 npt
            +06:00 bdt btt
            +06:30 mmt
            +07:00 ict
            +08:00 awst bnt cct hkt myt pht sgt
            +09:00 jst kst pwt
            +09:30 acst
            +10:00 aest pgt
            +10:30 acdt
            +11:00 aedt
            +12:00 fjt nzst nzt
            +13:00 nzdt
            -01:00 azot
            -02:00 brst fnt
            -02:30 ndt
            -03:00 adt art brt clst uyt
            -03:30 nst
            -04:00 ast bot edt vet
            -05:00 cdt cot est pet
            -06:00 cst mdt
            -07:00 mst pdt
            -08:00 akdt pst
            -09:00 akst
            -10:00 hst
            """);

    private Zones() {}

    /** The zone that a value of the {@code TimeZone} setting means. There a bare number is hours <em>east</em>. */
    public static ZoneId forSetting(String value) {
        Matcher interval = INTERVAL.matcher(value);
        Optional<ZoneId> zone;
        if (interval.matches()) {
            long seconds = part(interval, 2) * 3600 + part(interval, 3) * 60;
            zone = offset(interval.group(1).equals("-") ? -seconds : seconds);
        } else {
            zone = HOURS.matcher(value).matches() ? offset((long) (Double.parseDouble(value) * 3600)) : named(value);
        }
        return zone.orElseThrow(() -> new SqlException(
                SqlState.INVALID_PARAMETER_VALUE, "invalid value for parameter \"TimeZone\": \"" + value + "\""));
    }

    /** The zone that {@code AT TIME ZONE} and the functions that take a zone mean by a name. */
    public static ZoneId forConversion(String name) {
        return abbreviated(name).or(() -> named(name)).orElseThrow(() -> notRecognized(name));
    }

    /** The zone with a full name or a POSIX offset. */
    public static Optional<ZoneId> named(String name) {
        String key = lower(name);
        String id = NAMES.getOrDefault(key, OMITTED_NAMES.get(key));
        if (id != null) {
            return Optional.of(ZoneId.of(id));
        }
        Matcher posix = POSIX.matcher(key);
        if (!posix.matches() || part(posix, 3) > 59 || part(posix, 4) > 59) {
            return Optional.empty();
        }
        long west = part(posix, 2) * 3600 + part(posix, 3) * 60 + part(posix, 4);
        return offset(posix.group(1).equals("-") ? west : -west);
    }

    /** The fixed offset that an abbreviation such as {@code PST} stands for. */
    public static Optional<ZoneId> abbreviated(String abbreviation) {
        return Optional.ofNullable(ABBREVIATIONS.get(lower(abbreviation)));
    }

    /** The zone that is always {@code secondsEast} of Greenwich, if that is within 18 hours. */
    public static Optional<ZoneId> offset(long secondsEast) {
        return Math.abs(secondsEast) > ZoneOffset.MAX.getTotalSeconds()
                ? Optional.empty()
                : Optional.of(ZoneOffset.ofTotalSeconds((int) secondsEast));
    }

    /** How {@code SHOW TimeZone} spells a zone. {@link #forSetting} reads it back. */
    public static String name(ZoneId zone) {
        if (!(zone instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        if (offset.getTotalSeconds() == 0) {
            return "UTC";
        }
        String east = offset.getId().replaceFirst(":00$", "");
        return "<" + east + ">" + (offset.getTotalSeconds() < 0 ? "+" : "-") + east.substring(1);
    }

    public static SqlException notRecognized(String name) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "time zone \"" + name + "\" not recognized");
    }

    private static long part(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Long.parseLong(matcher.group(group));
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static Map<String, ZoneOffset> abbreviations(String table) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        for (String line : table.lines().toList()) {
            String[] words = line.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                offsets.put(words[i], ZoneOffset.of(words[0]));
            }
        }
        return Map.copyOf(offsets);
    }
}
