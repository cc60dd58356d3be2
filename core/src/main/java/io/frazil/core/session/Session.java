package io.frazil.core.session;

import io.frazil.core.error.WouldBlock;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * One client's statements, settings and transaction.
 *
 * <p>Calls may block, so on a network thread they are made only inside {@link #attempt}. They may come from different threads but only one at
 * a time, except for {@link #cancel}. Outside BEGIN, the statements between two calls of {@link #sync} form one implicit
 * transaction. After any error, from these methods, a result's cursor or the protocol itself, the caller calls {@link
 * #fail}.
 */
public interface Session extends AutoCloseable {
    /** Where a session stands between statements. */
    enum TransactionStatus {
        IDLE,
        IN_TRANSACTION,
        FAILED
    }

    /** Splits and parses {@code sql}. The list is empty if there are only comments and semicolons. */
    List<ParsedStatement> parse(String sql);

    /** Runs a statement that this session prepared, with one value for each of its parameter types. */
    Result execute(PreparedStatement statement, List<Datum> parameters, boolean lastBeforeSync);

    /**
     * Resolves names and types.
     *
     * @param parameterTypes what the client declared, with {@link SqlType#UNKNOWN} for a type to infer; there may be
     *     fewer than the statement has parameters
     */
    PreparedStatement prepare(ParsedStatement statement, List<SqlType> parameterTypes);

    /**
     * Runs {@code calls}, which use this session and read the results that it gives, in microseconds and without waiting
     * for anything. A call that cannot promise that throws {@link WouldBlock}, which {@code calls} lets through, and the
     * result is false. The session is then as if no call had been made, and so it is if it declines to try.
     */
    default boolean attempt(Runnable calls) {
        return false;
    }

    /**
     * Gives, once, what the last {@link #attempt} gave up on waiting for, if that was a statement's commit. Such an attempt
     * has had an effect, and the next calls must be the same again. They then give the statement's outcome, and need not
     * wait for it once this has completed.
     */
    default Optional<CompletionStage<?>> takeAwaited() {
        return Optional.empty();
    }

    /** Commits the implicit transaction, if one is open. If that throws, it has been rolled back. */
    void sync();

    /** Rolls back the implicit transaction, or marks the explicit one as failed. */
    void fail();

    TransactionStatus transactionStatus();

    /** The columns of a cursor that DECLARE made, which clients may describe as a portal. */
    Optional<List<Field>> cursorColumns(String name);

    /** How long the client may now stay silent before its connection is ended, or 0 for no limit. */
    long idleLimitMillis();

    /** The zone in which this session reads and shows {@code timestamptz}. */
    ZoneId timeZone();

    /** Makes the statement that is running, if any, fail soon. Any thread may call it. */
    void cancel();

    /** Whether the statement that was executed last has committed a write, so that it is too late to cancel its rows. */
    boolean hasCommittedStatement();

    /** Rolls back what is open. The caller has closed every result's cursor. */
    @Override
    void close();
}
