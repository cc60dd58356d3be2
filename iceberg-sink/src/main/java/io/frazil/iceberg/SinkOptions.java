package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The WITH options of an Iceberg sink. Making one refuses those that are unknown or not supported. */
record SinkOptions(Options options) {
    private static final String CONNECTOR = "connector";
    private static final String TYPE = "type";
    private static final String FORCE_APPEND_ONLY = "force_append_only";
    private static final String DATABASE = "database.name";
    private static final String TABLE = "table.name";
    private static final String CREATE_TABLE = "create_table_if_not_exists";
    private static final String INTERVAL = "commit_interval";
    private static final String INTERVAL_SECONDS = "commit_checkpoint_interval";
    private static final List<String> KNOWN =
            List.of(CONNECTOR, TYPE, FORCE_APPEND_ONLY, DATABASE, TABLE, CREATE_TABLE, INTERVAL, INTERVAL_SECONDS);
    private static final List<String> UNSUPPORTED = List.of(
            "primary_key",
            "catalog.type",
            "catalog.name",
            "catalog.uri",
            "catalog.credential",
            "catalog.token",
            "warehouse.path",
            "s3.endpoint",
            "s3.region",
            "s3.access.key",
            "s3.secret.key",
            "s3.path.style.access",
            "partition_by",
            "format_version",
            "write_mode",
            "enable_compaction",
            "enable_snapshot_expiration",
            "snapshot_expiration_max_age_millis");

    private static final int MAX_NAME_LENGTH = 255;
    private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(10);
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
    private static final Duration MAX_INTERVAL = Duration.ofDays(366);

    SinkOptions {
        refuseAllButFirst(options, TYPE, List.of("append-only", "upsert"));
        options.check(KNOWN, UNSUPPORTED);
    }

    String database() {
        return name(DATABASE).orElse("public");
    }

    Optional<String> table() {
        return name(TABLE);
    }

    boolean createTable() {
        return options.flag(CREATE_TABLE).orElse(true);
    }

    boolean forceAppendOnly() {
        return options.flag(FORCE_APPEND_ONLY).orElse(false);
    }

    Duration commitInterval() {
        Optional<Duration> interval = options.duration(INTERVAL, MIN_INTERVAL, MAX_INTERVAL);
        Optional<Duration> seconds = options.integer(
                        INTERVAL_SECONDS, MIN_INTERVAL.toSeconds(), MAX_INTERVAL.toSeconds())
                .map(Duration::ofSeconds);
        if (interval.isPresent() && seconds.isPresent()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "options \"" + INTERVAL + "\" and \"" + INTERVAL_SECONDS + "\" cannot both be given");
        }
        return interval.or(() -> seconds).orElse(DEFAULT_INTERVAL);
    }

    private Optional<String> name(String key) {
        Optional<String> name = options.text(key);
        if (name.isPresent() && (name.get().isBlank() || name.get().length() > MAX_NAME_LENGTH)) {
            throw options.invalid(key, "a name of 1 to " + MAX_NAME_LENGTH + " characters");
        }
        return name;
    }

    private static void refuseAllButFirst(Options options, String key, List<String> choices) {
        String chosen = options.choice(key, choices).orElse(choices.get(0));
        if (!chosen.equals(choices.get(0))) {
            throw SqlException.unsupported("a sink with " + key + " = '" + chosen + "'");
        }
    }
}
