package io.frazil.engine.statement.relation;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import java.time.Duration;
import java.util.List;

/** ALTER … SET, and the option that tables, sources and materialized views share. */
public final class RelationOptions {
    public static final String CHANGE_RETENTION = "change_retention";

    private RelationOptions() {}

    public static CatalogEntry apply(Options options, CatalogEntry entry) {
        if (entry.body() instanceof Body.MaterializedView) {
            return withChangeRetention(options, MaterializedViews.withOptions(options, entry));
        }
        if (!(entry.body() instanceof Body.Table || entry.body() instanceof Body.Source)) {
            throw SqlException.unsupported("setting an option of " + entry.describe());
        }
        options.check(List.of(CHANGE_RETENTION), List.of());
        return withChangeRetention(options, entry);
    }

    public static CatalogEntry withChangeRetention(Options options, CatalogEntry entry) {
        return options.duration(CHANGE_RETENTION, Duration.ofSeconds(1), Duration.ofDays(366))
                .map(entry::withChangeRetention)
                .orElse(entry);
    }
}
