package io.frazil.iceberg;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.iceberg.schema.StoredTypes;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What CREATE SINK asked for.
 *
 * @param columns the sink's columns as a relation: the query's, with a precision and scale on every numeric
 * @param dropsRetractions whether the query can retract, so that only what each epoch adds on balance is kept
 */
public record SinkDefinition(
        String database,
        String table,
        boolean createTable,
        long commitIntervalMillis,
        boolean dropsRetractions,
        List<Field> columns) {
    /**
     * What a sink needs to know of its query.
     *
     * @param numericScales by column index, the scale of each unconstrained numeric for which one could be inferred
     */
    public record Query(List<Field> columns, Map<Integer, Integer> numericScales, boolean appendOnly) {}

    public SinkDefinition {
        columns = List.copyOf(columns);
    }

    /** Checks a CREATE SINK without touching the lake. The options include {@code connector}. */
    public static SinkDefinition of(String sinkName, Options options, Query query, Consumer<Notice> notices) {
        SinkOptions chosen = new SinkOptions(options);
        if (!chosen.forceAppendOnly() && !query.appendOnly()) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "an append-only sink cannot take a query whose rows can be updated or deleted")
                    .withHint("Set force_append_only = true to keep every new version of a row and ignore deletions.");
        }
        return new SinkDefinition(
                chosen.database(),
                chosen.table().orElse(sinkName),
                chosen.createTable(),
                chosen.commitInterval().toMillis(),
                !query.appendOnly(),
                StoredTypes.of(query.columns(), query.numericScales(), notices));
    }
}
