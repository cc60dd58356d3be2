package io.frazil.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement that starts, shapes or ends a transaction. */
public sealed interface TransactionControl extends Statement {
    /**
     * BEGIN.
     *
     * @param start whether it was spelled START TRANSACTION, which is then the command tag
     */
    record Begin(Modes modes, boolean start) implements TransactionControl {}

    /** COMMIT, or END. */
    record Commit(boolean chain) implements TransactionControl {}

    /** ROLLBACK, or ABORT. */
    record Rollback(boolean chain) implements TransactionControl {}

    /** SAVEPOINT. */
    record Savepoint(String name) implements TransactionControl {}

    /** RELEASE SAVEPOINT. */
    record Release(String name) implements TransactionControl {}

    /** ROLLBACK TO SAVEPOINT. */
    record RollbackTo(String name) implements TransactionControl {}

    /** SET TRANSACTION or, if {@code session}, SET SESSION CHARACTERISTICS AS TRANSACTION. */
    record SetModes(Modes modes, boolean session) implements TransactionControl {}

    /** The modes of a transaction, each null if it was not written. */
    record Modes(
            @Nullable Isolation isolation,
            @Nullable Boolean readOnly,
            @Nullable Boolean deferrable) {}

    /** An isolation level. */
    enum Isolation {
        READ_UNCOMMITTED,
        READ_COMMITTED,
        REPEATABLE_READ,
        SERIALIZABLE
    }
}
