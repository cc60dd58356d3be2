package io.frazil.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.partition.Partitioning;
import io.frazil.iceberg.schema.StoredTypes;
import io.frazil.iceberg.upkeep.UpkeepSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What CREATE SINK asked for.
 *
 * @param columns the sink's columns as a relation: the query's, with a precision and scale on every numeric
 * @param dropsRetractions whether an append-only sink's query can retract, so that only what each epoch adds on balance
 *     is kept
 * @param upserts how an upsert sink writes; null for an append-only one
 */
public record SinkDefinition(
        String database,
        String table,
        boolean createTable,
        long commitIntervalMillis,
        boolean dropsRetractions,
        List<Field> columns,
        @Nullable Upserts upserts,
        Shape shape,
        UpkeepSettings upkeep,
        CatalogSettings catalog) {
    /**
     * What a sink needs to know of its query.
     *
     * @param numericScales by column index, the scale of each unconstrained numeric for which one could be inferred
     */
    public record Query(List<Field> columns, Map<Integer, Integer> numericScales, boolean appendOnly) {}

    /**
     * The options of an upsert sink.
     *
     * @param key the columns of the primary key
     * @param copyOnWrite whether a file that loses a row is written again, so that the table has no delete files
     */
    public record Upserts(List<Integer> key, boolean copyOnWrite) {}

    /** What a new table is given, and an existing one must have. What is null was not asked for. */
    public record Shape(
            @Nullable Integer formatVersion, @Nullable Partitioning partitioning) {
        static final Shape ANY = new Shape(null, null);

        Optional<Partitioning> findPartitioning() {
            return Optional.ofNullable(partitioning);
        }
    }

    /** A definition stored by an earlier version lacks the last components. Its sink goes on keeping every snapshot. */
    public SinkDefinition {
        columns = List.copyOf(columns);
        shape = requireNonNullElse(shape, Shape.ANY);
        upkeep = requireNonNullElse(upkeep, UpkeepSettings.WITHOUT_EXPIRY);
        catalog = requireNonNullElse(catalog, CatalogSettings.EMBEDDED);
    }

    /** Checks a CREATE SINK without touching the lake. The options include {@code connector}. */
    public static SinkDefinition of(String sinkName, Options options, Query query, Consumer<Notice> notices) {
        SinkOptions chosen = new SinkOptions(options);
        boolean dropsRetractions = !chosen.isUpsert() && !query.appendOnly();
        if (dropsRetractions && !chosen.forceAppendOnly()) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "an append-only sink cannot take a query whose rows can be updated or deleted")
                    .withHint("Set type = 'upsert' and a primary_key, or set force_append_only = true to keep every"
                            + " new version of a row and ignore deletions.");
        }
        List<Field> columns = StoredTypes.of(query.columns(), query.numericScales(), notices);
        return new SinkDefinition(
                chosen.database(),
                chosen.table().orElse(sinkName),
                chosen.createTable(),
                chosen.commitInterval().toMillis(),
                dropsRetractions,
                columns,
                chosen.upserts(columns).orElse(null),
                chosen.shape(columns),
                UpkeepSettings.of(options),
                CatalogSettings.of(options));
    }

    public boolean hasSameTable(SinkDefinition other) {
        return database.equals(other.database)
                && table.equals(other.table)
                && catalog.place().equals(other.catalog.place());
    }

    public boolean isUpsert() {
        return upserts != null;
    }

    /** The columns of the primary key, of which an append-only sink has none. */
    public List<Integer> key() {
        return upserts == null ? List.of() : upserts.key();
    }

    /** The options that name columns, with the present names as {@code quoting} writes them. */
    public Map<String, String> columnOptions(UnaryOperator<String> quoting) {
        IntFunction<String> nameOf = column -> quoting.apply(columns.get(column).name());
        Map<String, String> options = new HashMap<>();
        if (isUpsert()) {
            options.put(
                    SinkOptions.PRIMARY_KEY,
                    String.join(", ", key().stream().map(nameOf::apply).toList()));
        }
        shape.findPartitioning().ifPresent(terms -> options.put(Partitioning.OPTION, terms.spell(nameOf)));
        return options;
    }

    /** The same sink, after columns of its query have been renamed or added at the end. */
    public SinkDefinition withColumns(List<Field> evolved, Consumer<Notice> notices) {
        List<Field> stored = StoredTypes.of(evolved, Map.of(), notices);
        shape.findPartitioning().ifPresent(partitioning -> partitioning.checkNames(stored));
        return new SinkDefinition(
                database,
                table,
                createTable,
                commitIntervalMillis,
                dropsRetractions,
                stored,
                upserts,
                shape,
                upkeep,
                catalog);
    }
}
