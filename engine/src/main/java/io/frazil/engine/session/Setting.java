package io.frazil.engine.session;

import static io.frazil.engine.session.SettingValues.only;

import io.frazil.core.value.Zones;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * PostgreSQL's settings that Frazil has, and its own. Each accepts only the values that it really honours, or that can
 * change no result.
 */
public enum Setting {
    APPLICATION_NAME("application_name", "", true, SettingValues::any),
    ARRAY_NULLS("array_nulls", "on", SettingValues::alwaysOn),
    BYTEA_OUTPUT("bytea_output", "hex", only("hex")),
    CLIENT_ENCODING("client_encoding", "UTF8", true, SettingValues::encoding),
    CLIENT_MIN_MESSAGES(
            "client_min_messages",
            "notice",
            only(
                    "debug5", "debug4", "debug3", "debug2", "debug1", "debug", "log", "info", "notice", "warning",
                    "error")),
    DATE_STYLE("DateStyle", "ISO, MDY", true, SettingValues::dateStyle),
    DEFAULT_TABLE_ACCESS_METHOD("default_table_access_method", "heap", only("heap")),
    DEFAULT_TABLESPACE("default_tablespace", "", only("", "pg_default")),
    DEFAULT_TRANSACTION_ISOLATION("default_transaction_isolation", "read committed", SettingValues::isolation),
    DEFAULT_TRANSACTION_READ_ONLY("default_transaction_read_only", "off", true, SettingValues::flag),
    DEFAULT_WITH_OIDS("default_with_oids", "off", SettingValues::alwaysOff),
    EXTRA_FLOAT_DIGITS("extra_float_digits", "1", only("1", "2", "3")),
    IDLE_IN_TRANSACTION_SESSION_TIMEOUT("idle_in_transaction_session_timeout", "0", SettingValues::duration),
    IDLE_SESSION_TIMEOUT("idle_session_timeout", "0", SettingValues::duration),
    INTERVAL_STYLE("IntervalStyle", "postgres", true, only("postgres")),
    LC_MESSAGES("lc_messages", "C", SettingValues::english),
    LC_MONETARY("lc_monetary", "C", SettingValues::plainLocale),
    LC_NUMERIC("lc_numeric", "C", SettingValues::plainLocale),
    LC_TIME("lc_time", "C", SettingValues::english),
    LOCK_TIMEOUT("lock_timeout", "0", SettingValues::duration),
    ROLE("role", "none", SettingValues::any),
    SEARCH_PATH("search_path", "\"$user\", public", SettingValues::any),
    SESSION_AUTHORIZATION("session_authorization", "", true, SettingValues::any),
    STANDARD_CONFORMING_STRINGS("standard_conforming_strings", "on", true, SettingValues::alwaysOn),
    STATEMENT_TIMEOUT("statement_timeout", "0", SettingValues::duration),
    SUBSCRIBER_TIMEOUT("subscriber_timeout", "1min", SettingValues::duration),
    TIME_ZONE("TimeZone", "UTC", true, (name, value) -> Zones.name(Zones.forSetting(value))),
    TRANSACTION_ISOLATION("transaction_isolation", "read committed", SettingValues::isolation),
    TRANSACTION_READ_ONLY("transaction_read_only", "off", SettingValues::flag),
    TRANSACTION_TIMEOUT("transaction_timeout", "0", only("0")),
    TRANSFORM_NULL_EQUALS("transform_null_equals", "off", SettingValues::alwaysOff),

    // Facts about the server.
    BLOCK_SIZE("block_size", "8192", SettingValues::fixed),
    IN_HOT_STANDBY("in_hot_standby", "off", true, SettingValues::fixed),
    INTEGER_DATETIMES("integer_datetimes", "on", true, SettingValues::fixed),
    IS_SUPERUSER("is_superuser", "on", true, SettingValues::fixed),
    LC_COLLATE("lc_collate", "C", SettingValues::fixed),
    LC_CTYPE("lc_ctype", "C.UTF-8", SettingValues::fixed),
    MAX_CONNECTIONS("max_connections", "10000", SettingValues::fixed),
    MAX_IDENTIFIER_LENGTH("max_identifier_length", "63", SettingValues::fixed),
    MAX_INDEX_KEYS("max_index_keys", "32", SettingValues::fixed),
    MAX_PREPARED_TRANSACTIONS("max_prepared_transactions", "0", SettingValues::fixed),
    SERVER_ENCODING("server_encoding", "UTF8", true, SettingValues::fixed),
    SERVER_VERSION("server_version", "15.0", true, SettingValues::fixed),
    SERVER_VERSION_NUM("server_version_num", "150000", SettingValues::fixed),

    // About what Frazil has none of: functions, triggers, policies, XML, SERIALIZABLE and warnings about escapes.
    CHECK_FUNCTION_BODIES("check_function_bodies", "on", SettingValues::flag),
    DEFAULT_TRANSACTION_DEFERRABLE("default_transaction_deferrable", "off", SettingValues::flag),
    ESCAPE_STRING_WARNING("escape_string_warning", "on", SettingValues::flag),
    ROW_SECURITY("row_security", "on", SettingValues::flag),
    SESSION_REPLICATION_ROLE("session_replication_role", "origin", only("origin", "replica", "local")),
    XML_OPTION("xmloption", "content", only("content", "document")),

    // Permissions to be faster, which Frazil has no use for. A commit is durable whatever they say.
    EFFECTIVE_CACHE_SIZE("effective_cache_size", "4GB", SettingValues::amount),
    ENABLE_BITMAPSCAN("enable_bitmapscan", "on", SettingValues::flag),
    ENABLE_HASHAGG("enable_hashagg", "on", SettingValues::flag),
    ENABLE_HASHJOIN("enable_hashjoin", "on", SettingValues::flag),
    ENABLE_INDEXONLYSCAN("enable_indexonlyscan", "on", SettingValues::flag),
    ENABLE_INDEXSCAN("enable_indexscan", "on", SettingValues::flag),
    ENABLE_MATERIAL("enable_material", "on", SettingValues::flag),
    ENABLE_MERGEJOIN("enable_mergejoin", "on", SettingValues::flag),
    ENABLE_NESTLOOP("enable_nestloop", "on", SettingValues::flag),
    ENABLE_SEQSCAN("enable_seqscan", "on", SettingValues::flag),
    ENABLE_SORT("enable_sort", "on", SettingValues::flag),
    FROM_COLLAPSE_LIMIT("from_collapse_limit", "8", SettingValues::amount),
    JIT("jit", "off", SettingValues::flag),
    JOIN_COLLAPSE_LIMIT("join_collapse_limit", "8", SettingValues::amount),
    MAINTENANCE_WORK_MEM("maintenance_work_mem", "64MB", SettingValues::amount),
    MAX_PARALLEL_WORKERS_PER_GATHER("max_parallel_workers_per_gather", "0", SettingValues::amount),
    PLAN_CACHE_MODE("plan_cache_mode", "auto", only("auto", "force_generic_plan", "force_custom_plan")),
    RANDOM_PAGE_COST("random_page_cost", "4", SettingValues::amount),
    SYNCHRONIZE_SEQSCANS("synchronize_seqscans", "on", SettingValues::flag),
    SYNCHRONOUS_COMMIT("synchronous_commit", "on", SettingValues::commitLevel),
    TEMP_BUFFERS("temp_buffers", "8MB", SettingValues::amount),
    WORK_MEM("work_mem", "4MB", SettingValues::amount);

    private static final Map<String, Setting> BY_NAME = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        for (Setting setting : values()) {
            BY_NAME.put(setting.spelling, setting);
        }
    }

    private final String spelling;
    private final String initial;
    private final boolean reported;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final BiFunction<String, String, String> canonical;

    Setting(String spelling, String initial, BiFunction<String, String, String> canonical) {
        this(spelling, initial, false, canonical);
    }

    Setting(String spelling, String initial, boolean reported, BiFunction<String, String, String> canonical) {
        this.spelling = spelling;
        this.initial = initial;
        this.reported = reported;
        this.canonical = canonical;
    }

    public static Optional<Setting> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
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
}
