package io.frazil.engine.statement;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Session;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Option;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** CREATE SOURCE and CREATE TOPIC. */
final class Sources {
    /** Long enough that a small topic can be queried as soon as its source exists. */
    private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(3);

    private static final int MOST_PARTITIONS = 1024;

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

    static String createTopic(Definition.CreateTopic statement, Execution execution) {
        String tag = "CREATE TOPIC";
        execution.transaction().checkWritable(tag);
        if (execution.session().status() != Session.TransactionStatus.IDLE) {
            throw new SqlException(SqlState.ACTIVE_SQL_TRANSACTION, tag + " cannot run inside a transaction block");
        }
        Options options = Option.collect(statement.options());
        options.check(List.of("partitions"), List.of("retention", "archive"));
        int partitions =
                options.integer("partitions", 1, MOST_PARTITIONS).orElse(1L).intValue();
        Topics topics = execution.services().topics();
        String name = statement.name().text();
        if (statement.ifNotExists() && topics.find(name).isPresent()) {
            execution.session().notice(Notice.of("topic \"" + name + "\" already exists, skipping"));
        } else {
            topics.create(name, partitions);
        }
        return tag;
    }
}
