package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of value that settings take. Each is given a setting's name and a value, and spells that as SHOW does. */
final class SettingValues {
    private static final Pattern DURATION = Pattern.compile("\\s*(\\d{1,10}(?:\\.\\d*)?)\\s*(ms|s|min|h|d|)\\s*");
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("", 1L, "ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private SettingValues() {}

    @SuppressWarnings("UnusedVariable") // Every kind takes the name, for its errors.
    static String any(String name, String value) {
        return value;
    }

    static BiFunction<String, String, String> only(String... choices) {
        return (name, value) -> {
            String lower = value.toLowerCase(Locale.ROOT);
            if (!List.of(choices).contains(lower)) {
                throw unsupported(name, value, String.join(", ", choices));
            }
            return lower;
        };
    }

    @SuppressWarnings("DoNotCallSuggester") // Refusing every value is its job.
    static String fixed(String name, String value) {
        throw new SqlException(SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter \"" + name + "\" cannot be changed");
    }

    static String flag(String name, String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true", "t", "yes", "y", "1" -> "on";
            case "off", "false", "f", "no", "n", "0" -> "off";
            default ->
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "parameter \"" + name + "\" requires a Boolean value");
        };
    }

    static String alwaysOn(String name, String value) {
        return only("on").apply(name, flag(name, value));
    }

    static String alwaysOff(String name, String value) {
        return only("off").apply(name, flag(name, value));
    }

    static String commitLevel(String name, String value) {
        String lower = value.toLowerCase(Locale.ROOT);
        return lower.matches("local|remote_write|remote_apply") ? lower : flag(name, value);
    }

    static String isolation(String name, String value) {
        return only("read uncommitted", "read committed", "repeatable read").apply(name, value);
    }

    /** SQL_ASCII asks for no conversion, which is what UTF-8 needs. */
    static String encoding(String name, String value) {
        return switch (value.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "")) {
            case "UTF8", "UNICODE" -> "UTF8";
            case "SQLASCII" -> "SQL_ASCII";
            default -> throw unsupported(name, value, "UTF8");
        };
    }

    static String dateStyle(String name, String value) {
        if (!value.matches("(?i)([\\s,]*(ISO|MDY|US))+\\s*")) {
            throw unsupported(name, value, "ISO, MDY");
        }
        return "ISO, MDY";
    }

    static String plainLocale(String name, String value) {
        if (!value.matches("(?i)(C|POSIX)(\\.UTF-?8)?")) {
            throw unsupported(name, value, "C");
        }
        return value;
    }

    static String english(String name, String value) {
        return value.matches("(?i)en_US(\\.UTF-?8)?") ? value : plainLocale(name, value);
    }

    /** A number, perhaps with a unit of memory. */
    static String amount(String name, String value) {
        if (!value.matches("\\s*\\d+(\\.\\d*)?\\s*([kMGT]?B)?\\s*")) {
            throw invalid(name, value);
        }
        return value.replaceAll("\\s", "");
    }

    static String duration(String name, String value) {
        long millis = millis(name, value);
        for (String unit : List.of("d", "h", "min", "s", "ms")) {
            long size = UNIT_MILLIS.getOrDefault(unit, 1L);
            if (millis > 0 && millis % size == 0) {
                return millis / size + unit;
            }
        }
        return "0";
    }

    static long millis(String name, String duration) {
        Matcher parts = DURATION.matcher(duration);
        if (!parts.matches()) {
            throw invalid(name, duration);
        }
        double millis = Math.rint(Double.parseDouble(parts.group(1)) * UNIT_MILLIS.getOrDefault(parts.group(2), 1L));
        if (millis > Integer.MAX_VALUE) {
            throw invalid(name, duration).withHint("Value exceeds integer range.");
        }
        return (long) millis;
    }

    private static SqlException invalid(String name, String value) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE, "invalid value for parameter \"" + name + "\": \"" + value + "\"");
    }

    private static SqlException unsupported(String name, String value, String choices) {
        return SqlException.unsupported("value \"" + value + "\" for parameter \"" + name + "\"")
                .withHint("Available values: " + choices + ".");
    }
}
