package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Zones;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of a session's settings. Immutable. A name with a dot is the application's own, and takes any value. */
public final class Settings {
    static final Settings INITIAL = initial();

    private static final String SCHEMA_NAME = "\"((?:[^\"]|\"\")*+)\"|[^\\s,]+";

    private final SortedMap<String, String> values;
    private final ZoneId zone;
    private final List<String> searchPath;
    private final String user;
    private final long timeoutMillis;
    private final long idleInTransactionMillis;
    private final long idleMillis;
    private final long lockTimeoutMillis;

    private Settings(SortedMap<String, String> values) {
        this.values = Collections.unmodifiableSortedMap(values);
        zone = Zones.forSetting(values.getOrDefault(Setting.TIME_ZONE.spelling(), ""));
        searchPath = schemas(values.getOrDefault(Setting.SEARCH_PATH.spelling(), ""));
        user = get(get(Setting.ROLE).equals(Setting.ROLE.initial()) ? Setting.SESSION_AUTHORIZATION : Setting.ROLE);
        timeoutMillis = millis(Setting.STATEMENT_TIMEOUT);
        idleInTransactionMillis = millis(Setting.IDLE_IN_TRANSACTION_SESSION_TIMEOUT);
        lockTimeoutMillis = millis(Setting.LOCK_TIMEOUT);
        idleMillis = millis(Setting.IDLE_SESSION_TIMEOUT);
    }

    private static Settings initial() {
        SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Setting setting : Setting.values()) {
            values.put(setting.spelling(), setting.initial());
        }
        return new Settings(values);
    }

    public Settings with(String name, String value) {
        Optional<Setting> known = Setting.named(name);
        if (known.isEmpty() && !name.contains(".")) {
            throw unrecognized(name);
        }
        String canonical = known.map(setting -> setting.canonical(value)).orElse(value);
        return holding(name, canonical);
    }

    /** Changes what clients cannot. */
    Settings withFact(Setting fact, String value) {
        return holding(fact.spelling(), value);
    }

    private Settings holding(String name, String canonical) {
        if (canonical.equals(values.get(name))) {
            return this;
        }
        SortedMap<String, String> changed = new TreeMap<>(values);
        changed.put(name, canonical);
        return new Settings(changed);
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public String get(Setting setting) {
        return find(setting.spelling()).orElseThrow();
    }

    /** The value of a setting that is a duration. */
    public long millis(Setting setting) {
        return SettingValues.millis(setting.spelling(), get(setting));
    }

    public Map<String, String> all() {
        return values;
    }

    /** What {@code current_user} gives. */
    String user() {
        return user;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The schemas as the setting lists them, whether or not they exist. */
    List<String> searchPath() {
        return searchPath;
    }

    /** The longest that a statement may run, or 0. */
    long timeoutMillis() {
        return timeoutMillis;
    }

    /** The longest that a client may stay silent, or 0. */
    public long idleLimitMillis(boolean inTransaction) {
        return inTransaction ? idleInTransactionMillis : idleMillis;
    }

    /** The longest that a statement may wait for a table, or 0. */
    public long lockTimeoutMillis() {
        return lockTimeoutMillis;
    }

    public static SqlException unrecognized(String name) {
        return new SqlException(SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
    }

    private static List<String> schemas(String list) {
        List<String> schemas = new ArrayList<>();
        for (Matcher name = Pattern.compile(SCHEMA_NAME).matcher(list); name.find(); ) {
            String quoted = name.group(1);
            schemas.add(quoted == null ? name.group().toLowerCase(Locale.ROOT) : quoted.replace("\"\"", "\""));
        }
        return List.copyOf(schemas);
    }
}
