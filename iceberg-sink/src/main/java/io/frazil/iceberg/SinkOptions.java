package io.frazil.iceberg;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.ColumnNames;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.iceberg.SinkDefinition.Shape;
import io.frazil.iceberg.SinkDefinition.Upserts;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.TableNames;
import io.frazil.iceberg.partition.Partitioning;
import io.frazil.iceberg.upkeep.UpkeepSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The WITH options of an Iceberg sink. Making one refuses those that are unknown. */
record SinkOptions(Options options) {
    private static final String CONNECTOR = "connector";
    private static final String TYPE = "type";
    private static final String FORCE_APPEND_ONLY = "force_append_only";
    private static final String CREATE_TABLE = "create_table_if_not_exists";
    private static final String INTERVAL = "commit_interval";
    private static final String INTERVAL_SECONDS = "commit_checkpoint_interval";
    static final String PRIMARY_KEY = "primary_key";
    private static final String FORMAT_VERSION = "format_version";
    private static final String WRITE_MODE = "write_mode";
    private static final List<String> KNOWN = Stream.of(
                    List.of(CONNECTOR, TYPE, FORCE_APPEND_ONLY, PRIMARY_KEY, WRITE_MODE, INTERVAL, INTERVAL_SECONDS),
                    TableNames.KEYS,
                    List.of(CREATE_TABLE, FORMAT_VERSION, Partitioning.OPTION),
                    UpkeepSettings.OPTIONS,
                    CatalogSettings.KEYS)
            .flatMap(List::stream)
            .toList();

    private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(10);
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
    private static final Duration MAX_INTERVAL = Duration.ofDays(366);

    SinkOptions {
        options.check(KNOWN, List.of());
    }

    boolean isUpsert() {
        return isSecondChoice(TYPE, "append-only", "upsert");
    }

    /** The options of an upsert sink, if this is one. */
    Optional<Upserts> upserts(List<Field> columns) {
        // A table that is only appended to has no delete files in either mode.
        boolean copyOnWrite = isSecondChoice(WRITE_MODE, "merge-on-read", "copy-on-write");
        boolean hasKey = options.text(PRIMARY_KEY).isPresent();
        if (!isUpsert()) {
            if (hasKey) {
                throw contradiction("an append-only sink has no " + PRIMARY_KEY)
                        .withHint("Set type = 'upsert' to keep one row for each key.");
            }
            return Optional.empty();
        }
        if (forceAppendOnly()) {
            throw contradiction("an upsert sink cannot have " + FORCE_APPEND_ONLY);
        }
        if (!hasKey) {
            throw contradiction("an upsert sink needs a " + PRIMARY_KEY)
                    .withHint("Name the columns that tell its rows apart, as in primary_key = 'region,day'.");
        }
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw SqlException.unsupported("an upsert sink on a Java runtime without the compiler")
                    .withHint("Run Frazil on a full JDK.");
        }
        return Optional.of(new Upserts(ColumnNames.list(options, PRIMARY_KEY, columns), copyOnWrite));
    }

    Shape shape(List<Field> columns) {
        return new Shape(
                options.integer(FORMAT_VERSION, 2, 3).map(Long::intValue).orElse(null),
                options.text(Partitioning.OPTION).isPresent() ? Partitioning.parse(options, columns) : null);
    }

    String database() {
        return TableNames.database(options).orElse(TableNames.DEFAULT_DATABASE);
    }

    Optional<String> table() {
        return TableNames.table(options);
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
            throw contradiction("options \"" + INTERVAL + "\" and \"" + INTERVAL_SECONDS + "\" cannot both be given");
        }
        return interval.or(() -> seconds).orElse(DEFAULT_INTERVAL);
    }

    private boolean isSecondChoice(String key, String first, String second) {
        return options.choice(key, List.of(first, second)).equals(Optional.of(second));
    }

    private static SqlException contradiction(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
