package io.frazil.sql.syntax;

import java.util.List;

/** Anything that a client can ask the server to do. */
public sealed interface Statement
        permits Query,
                Modification,
                Definition,
                AccessControl,
                TransactionControl,
                SessionCommand,
                Inspection,
                Transfer,
                Statement.Truncate,
                Statement.Checkpoint,
                Statement.Flush,
                Statement.Refresh,
                Statement.Replay,
                Statement.Vacuum,
                Statement.Unsupported {
    /** TRUNCATE. */
    record Truncate(List<QualifiedName> tables, boolean restartsIdentity, boolean cascade) implements Statement {}

    /** CHECKPOINT. */
    record Checkpoint() implements Statement {}

    /** VACUUM, or ANALYZE, as {@code command} says. */
    record Vacuum(String command, List<QualifiedName> relations) implements Statement {}

    /** REPLAY DEAD LETTERS. */
    record Replay(QualifiedName relation) implements Statement {}

    /** REFRESH MATERIALIZED VIEW. */
    record Refresh(QualifiedName view) implements Statement {}

    /** FLUSH. */
    record Flush() implements Statement {}

    /**
     * A statement of PostgreSQL that Frazil recognizes but has no tree for.
     *
     * @param feature its leading words, such as {@code CREATE FUNCTION}
     */
    record Unsupported(String feature) implements Statement {}
}
