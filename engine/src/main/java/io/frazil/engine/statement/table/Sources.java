package io.frazil.engine.statement.table;

import io.frazil.core.error.Notice;
import io.frazil.core.option.Options;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.CaptureSources;
import io.frazil.engine.statement.relation.Flush;
import io.frazil.engine.statement.relation.IcebergSources;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.kafka.cdc.CaptureDefinition;
import io.frazil.sql.syntax.Definition;
import java.time.Duration;
import java.util.Set;

/** CREATE SOURCE. */
public final class Sources {
    /** Long enough that a small topic can be queried as soon as its source exists. */
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(3);

    private Sources() {}

    public static String create(Definition.CreateSource statement, String text, Execution execution) {
        String tag = "CREATE SOURCE";
        NewRelation.claim(tag, statement.name(), statement.ifNotExists(), text, execution)
                .ifPresent(relation -> {
                    Options options = execution.options(statement.connection().options());
                    if (IcebergSources.isWanted(options)) {
                        execution.create(IcebergSources.entry(statement, options, relation, execution));
                        return;
                    }
                    if (CaptureDefinition.isWanted(options)) {
                        CaptureSources.create(statement, options, relation, execution);
                        return;
                    }
                    CatalogEntry entry = new NewSource(statement.elements(), statement.connection(), options, execution)
                            .source(relation);
                    execution.create(entry);
                    catchUp(entry, execution);
                });
        return tag;
    }

    /** Gives a new source or table a moment to read what its topic holds. */
    static void catchUp(CatalogEntry entry, Execution execution) {
        if (!Flush.sources(Set.of(entry.id()), CATCH_UP_WAIT, execution)) {
            execution
                    .session()
                    .notice(Notice.of(entry.describe() + " is still reading what its topic holds; FLUSH waits for it"));
        }
    }
}
