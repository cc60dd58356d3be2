package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Zones;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's settings that Frazil has, and its own. Each accepts only the values that it really honours. */
public enum Setting {
    APPLICATION_NAME("application_name", "", true, (name, value) -> value),
    BYTEA_OUTPUT("bytea_output", "hex", false, only("hex")),
    CLIENT_ENCODING("client_encoding", "UTF8", true, Setting::encoding),
    CLIENT_MIN_MESSAGES("client_min_messages", "notice", false, only("debug", "log", "notice", "warning", "error")),
    DATE_STYLE("DateStyle", "ISO, MDY", true, Setting::dateStyle),
    DEFAULT_TRANSACTION_ISOLATION("default_transaction_isolation", "read committed", false, Setting::isolation),
    DEFAULT_TRANSACTION_READ_ONLY("default_transaction_read_only", "off", true, Setting::flag),
    EXTRA_FLOAT_DIGITS("extra_float_digits", "1", false, only("1", "2", "3")),
    IDLE_IN_TRANSACTION_SESSION_TIMEOUT("idle_in_transaction_session_timeout", "0", false, only("0")),
    IN_HOT_STANDBY("in_hot_standby", "off", true, Setting::fixed),
    INTEGER_DATETIMES("integer_datetimes", "on", true, Setting::fixed),
    INTERVAL_STYLE("IntervalStyle", "postgres", true, only("postgres")),
    IS_SUPERUSER("is_superuser", "on", true, Setting::fixed),
    LC_COLLATE("lc_collate", "C", false, Setting::fixed),
    LC_CTYPE("lc_ctype", "C.UTF-8", false, Setting::fixed),
    LOCK_TIMEOUT("lock_timeout", "0", false, only("0")),
    MAX_IDENTIFIER_LENGTH("max_identifier_length", "63", false, Setting::fixed),
    SEARCH_PATH("search_path", "\"$user\", public", false, (name, value) -> value),
    SERVER_ENCODING("server_encoding", "UTF8", true, Setting::fixed),
    SERVER_VERSION("server_version", "15.0", true, Setting::fixed),
    SERVER_VERSION_NUM("server_version_num", "150000", false, Setting::fixed),
    STANDARD_CONFORMING_STRINGS("standard_conforming_strings", "on", true, Setting::alwaysOn),
    STATEMENT_TIMEOUT("statement_timeout", "0", false, Setting::duration),
    SUBSCRIBER_TIMEOUT("subscriber_timeout", "1min", false, Setting::duration),
    SYNCHRONOUS_COMMIT("synchronous_commit", "on", false, Setting::alwaysOn),
    TIME_ZONE("TimeZone", "UTC", true, (name, value) -> Zones.name(Zones.forSetting(value))),
    TRANSACTION_ISOLATION("transaction_isolation", "read committed", false, Setting::isolation),
    TRANSACTION_READ_ONLY("transaction_read_only", "off", false, Setting::flag);

    private static final Pattern DURATION = Pattern.compile("\\s*(\\d{1,10})\\s*(ms|s|min|h|d|)\\s*");
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("", 1L, "ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private final String spelling;
    private final String initial;
    private final boolean reported;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final BiFunction<String, String, String> canonical;

    Setting(String spelling, String initial, boolean reported, BiFunction<String, String, String> canonical) {
        this.spelling = spelling;
        this.initial = initial;
        this.reported = reported;
        this.canonical = canonical;
    }

    public static Optional<Setting> named(String name) {
        return Arrays.stream(values())
                .filter(setting -> setting.spelling.equalsIgnoreCase(name))
                .findFirst();
    }

    public String spelling() {
        return spelling;
    }

    String initial() {
        return initial;
    }

    /** Whether clients are told of every change. */
    boolean isReported() {
        return reported;
    }

    /** The value as SHOW gives it, or an error if it cannot be set. */
    String canonical(String value) {
        return canonical.apply(spelling, value);
    }

    static long millis(String name, String duration) {
        Matcher parts = DURATION.matcher(duration);
        if (!parts.matches()) {
            throw invalid(name, duration);
        }
        return Long.parseLong(parts.group(1)) * UNIT_MILLIS.getOrDefault(parts.group(2), 1L);
    }

    private static BiFunction<String, String, String> only(String... choices) {
        return (name, value) -> {
            String lower = value.toLowerCase(Locale.ROOT);
            if (!List.of(choices).contains(lower)) {
                throw unsupported(name, value, String.join(", ", choices));
            }
            return lower;
        };
    }

    private static String fixed(String name, String value) {
        throw new SqlException(SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter \"" + name + "\" cannot be changed");
    }

    private static String flag(String name, String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> "on";
            case "off", "false", "no", "0" -> "off";
            default ->
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "parameter \"" + name + "\" requires a Boolean value");
        };
    }

    private static String alwaysOn(String name, String value) {
        return only("on").apply(name, flag(name, value));
    }

    private static String isolation(String name, String value) {
        return only("read uncommitted", "read committed", "repeatable read").apply(name, value);
    }

    /** SQL_ASCII asks for no conversion, which is what UTF-8 needs. */
    private static String encoding(String name, String value) {
        return switch (value.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "")) {
            case "UTF8", "UNICODE" -> "UTF8";
            case "SQLASCII" -> "SQL_ASCII";
            default -> throw unsupported(name, value, "UTF8");
        };
    }

    private static String dateStyle(String name, String value) {
        if (!value.matches("(?i)([\\s,]*(ISO|MDY|US))+\\s*")) {
            throw unsupported(name, value, "ISO, MDY");
        }
        return "ISO, MDY";
    }

    private static String duration(String name, String value) {
        long millis = millis(name, value);
        for (String unit : List.of("d", "h", "min", "s", "ms")) {
            long size = UNIT_MILLIS.getOrDefault(unit, 1L);
            if (millis > 0 && millis % size == 0) {
                return millis / size + unit;
            }
        }
        return "0";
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
