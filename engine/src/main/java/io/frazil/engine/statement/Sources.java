package io.frazil.engine.statement;

import io.frazil.core.error.Notice;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.sql.syntax.Definition;
import java.time.Duration;
import java.util.Set;

/** CREATE SOURCE. */
final class Sources {
    /** Long enough that a small topic can be queried as soon as its source exists. */
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(3);

    private Sources() {}

    static String create(Definition.CreateSource statement, String text, Execution execution) {
        String tag = "CREATE SOURCE";
        NewRelation.claim(tag, statement.name(), statement.ifNotExists(), text, execution)
                .ifPresent(relation -> {
                    CatalogEntry entry = new NewSource(statement, execution).entry(relation);
                    execution.create(entry);
                    if (!Flush.sources(Set.of(entry.id()), CATCH_UP_WAIT, execution)) {
                        execution
                                .session()
                                .notice(Notice.of(entry.describe()
                                        + " is still reading what its topic holds; FLUSH waits for it"));
                    }
                });
        return tag;
    }
}
