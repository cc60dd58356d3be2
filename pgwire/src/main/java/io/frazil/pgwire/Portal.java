package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.value.Datum;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A statement with values for its parameters. It runs once, and its rows may be fetched in several parts. */
final class Portal implements AutoCloseable {
    static final long ALL_ROWS = Long.MAX_VALUE;

    private final String name;
    private final Statement statement;
    private final List<Datum> arguments;
    private final Formats formats;
    private @Nullable RowSender rows;
    private LongFunction<String> tagAfter = sent -> "";
    private boolean runnable = true;

    /** How a run ended, which the caller tells the client once nothing more can fail. */
    @FunctionalInterface
    interface Outcome {
        void send(Replies replies);
    }

    Portal(String name, Statement statement, List<Datum> arguments, Formats formats) {
        this.name = name;
        this.statement = statement;
        this.arguments = arguments;
        this.formats = formats;
    }

    String name() {
        return name;
    }

    /** The size of what it keeps: its statement, which may have been replaced since, and its values. */
    long size() {
        long size = statement.length();
        for (Datum argument : arguments) {
            size += argument.size();
        }
        return size;
    }

    Statement statement() {
        return statement;
    }

    Formats formats() {
        return formats;
    }

    /** Runs the statement if it has not run yet, and sends up to {@code rowLimit} of its remaining rows. */
    Outcome run(Client client, long rowLimit, boolean lastBeforeSync) {
        PreparedStatement prepared = statement.prepared();
        if (prepared == null) {
            return Replies::emptyQueryResponse;
        }
        Session session = client.session();
        TransactionStatus before = session.transactionStatus();
        checkRunnable(before);
        runnable = false;
        if (rows == null) {
            Result result = execute(prepared, session, lastBeforeSync);
            if (result instanceof Result.Done done) {
                if (before != TransactionStatus.IDLE && session.transactionStatus() == TransactionStatus.IDLE) {
                    client.closePortals();
                }
                return replies -> replies.commandComplete(done.tag());
            }
            if (result instanceof Result.Copy copy) {
                long copied = CopyOut.send(copy, client);
                return replies -> replies.commandComplete("COPY " + copied);
            }
            Result.Rows given = (Result.Rows) result;
            rows = new RowSender(given.cursor());
            tagAfter = sent -> given.counted() ? given.tag() + " " + sent : given.tag();
        }
        return sendRows(rows, client, rowLimit);
    }

    /** Whether it has given some of its rows, but not all. */
    boolean isSuspended() {
        return rows != null && !rows.hasEnded();
    }

    private Result execute(PreparedStatement prepared, Session session, boolean lastBeforeSync) {
        try {
            return session.execute(
                    prepared, arguments.subList(0, prepared.parameterTypes().size()), lastBeforeSync);
        } catch (WouldBlock e) {
            runnable = true;
            throw e;
        }
    }

    private Outcome sendRows(RowSender sender, Client client, long rowLimit) {
        Replies out = client.replies();
        RowWriter writer =
                new CountedRows(statement.columns(), formats, client.session().timeZone(), out::beginDataRow, out);
        long sent = sender.send(writer, client, rowLimit);
        runnable = true;
        if (!sender.hasEnded()) {
            return Replies::portalSuspended;
        }
        String tag = tagAfter.apply(sent);
        return replies -> replies.commandComplete(tag);
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }

    private void checkRunnable(TransactionStatus status) {
        if (status == TransactionStatus.FAILED && (rows != null || !runnable)) {
            throw new SqlException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
        if (!runnable) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal \"" + name + "\" cannot be run");
        }
    }
}
