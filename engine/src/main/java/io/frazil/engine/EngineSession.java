package io.frazil.engine;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.epoch.PendingCommit;
import io.frazil.engine.session.Cursor;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Sessions;
import io.frazil.engine.statement.PlanCache;
import io.frazil.engine.statement.Prepared;
import io.frazil.engine.statement.Submitted;
import io.frazil.engine.statement.TableLocks;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.TransactionControl;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Prepares and runs one client's statements. */
final class EngineSession implements Session {
    private static final int MOST_PARAMETER_BYTES_AT_ONCE = 2 << 10;

    private final SessionState state;
    private final Sessions.Member activity;
    private final PlanCache plans;
    private final TableLocks tableLocks;
    private @Nullable Committing committing;
    private @Nullable CompletionStage<?> awaited;
    private boolean committedStatement;

    /** A statement that ran in an attempt, and whose commit is under way. The same calls come again for its outcome. */
    private record Committing(Prepared prepared, Result result, PendingCommit commit) {}

    EngineSession(SessionState state, PlanCache plans, TableLocks tableLocks) {
        this.state = state;
        activity = state.services().sessions().add(state);
        this.plans = plans;
        this.tableLocks = tableLocks;
    }

    @Override
    public List<ParsedStatement> parse(String sql) {
        Optional<Submitted> single = Submitted.unparsed(sql);
        if (single.isPresent()) {
            return List.of(single.get());
        }
        state.checkMayBlock();
        return List.copyOf(Submitted.parse(sql));
    }

    @Override
    public PreparedStatement prepare(ParsedStatement parsed, List<SqlType> parameterTypes) {
        if (committing != null) {
            return committing.prepared;
        }
        Submitted statement = (Submitted) parsed;
        checkMayRun(statement);
        Execution execution = new Execution(state);
        try (execution) {
            return new Prepared(statement, parameterTypes, plans::prepare, execution);
        } catch (RuntimeException e) {
            throw execution.discreet(e, statement.text());
        }
    }

    @Override
    public Result execute(PreparedStatement statement, List<Datum> parameters, boolean lastBeforeSync) {
        Prepared prepared = (Prepared) statement;
        committedStatement = false;
        Optional<Result> committed = finishCommitting();
        if (committed.isPresent()) {
            return committed.get();
        }
        checkMayRun(prepared.statement());
        if (!prepared.command().isBrief() || sizeOf(parameters) > MOST_PARAMETER_BYTES_AT_ONCE) {
            state.checkMayBlock();
        }
        activity.running(prepared.statement().text());
        state.beginStatement(lastBeforeSync);
        OptionalLong table = prepared.command().writtenTable();
        boolean retries =
                table.isPresent() && lastBeforeSync && state.transaction().canStartAgain();
        if (table.isPresent() && !state.mayBlock()) {
            if (!retries || tableLocks.isContested(table.getAsLong())) {
                throw new WouldBlock();
            }
            return runAndSubmit(prepared, parameters);
        }
        if (!lastBeforeSync) {
            return run(prepared, parameters);
        }
        if (retries) {
            return tableLocks.retryingConflicts(
                    table.getAsLong(),
                    () -> state.rollingBackToSettings(() -> runAndCommit(prepared, parameters)),
                    state);
        }
        return runAndCommit(prepared, parameters);
    }

    /** Returns only if the statement has changed nothing. Otherwise it leaves the commit to be awaited. */
    private Result runAndSubmit(Prepared prepared, List<Datum> parameters) {
        Result result = state.rollingBackToSettings(() -> run(prepared, parameters));
        PendingCommit commit = state.transaction().submit();
        if (commit == null) {
            state.commitImplicit();
            return result;
        }
        committing = new Committing(prepared, result, commit);
        awaited = commit.done();
        throw new WouldBlock();
    }

    /** Empty if no commit was under way, or if it met a conflict, so that its statement is to run again. */
    private Optional<Result> finishCommitting() {
        Committing begun = committing;
        if (begun == null) {
            return Optional.empty();
        }
        if (!begun.commit.isDone()) {
            state.checkMayBlock();
        }
        committing = null;
        try {
            return state.rollingBackToSettings(() -> {
                state.commitImplicit();
                return Optional.of(begun.result);
            });
        } catch (SqlException e) {
            if (e.state() != SqlState.SERIALIZATION_FAILURE) {
                throw e;
            }
            state.checkMayBlock();
            return Optional.empty();
        }
    }

    private Result runAndCommit(Prepared prepared, List<Datum> parameters) {
        Result result = run(prepared, parameters);
        try {
            state.commitImplicit();
            committedStatement =
                    prepared.command().writtenTable().isPresent() && transactionStatus() == TransactionStatus.IDLE;
            return result;
        } catch (RuntimeException e) {
            if (result instanceof Result.Rows rows) {
                rows.cursor().close();
            } else if (result instanceof Result.Copy copy) {
                copy.cursor().close();
            }
            throw e;
        }
    }

    private Result run(Prepared prepared, List<Datum> parameters) {
        Execution execution = new Execution(state);
        try (execution) {
            return prepared.current(execution).run(execution, parameters);
        } catch (RuntimeException e) {
            throw execution.discreet(e, prepared.statement().text());
        }
    }

    private static int sizeOf(List<Datum> values) {
        int size = 0;
        for (Datum value : values) {
            size += value.size();
        }
        return size;
    }

    private void checkMayRun(Submitted submitted) {
        if (transactionStatus() != TransactionStatus.FAILED) {
            return;
        }
        state.checkMayBlock();
        Statement statement = submitted.parsed().tree();
        if (!(statement instanceof TransactionControl.Commit
                || statement instanceof TransactionControl.Rollback
                || statement instanceof TransactionControl.RollbackTo)) {
            throw new SqlException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, commands ignored until end of transaction block");
        }
    }

    @Override
    public boolean attempt(Runnable calls) {
        return state.attempt(calls);
    }

    @Override
    public Optional<CompletionStage<?>> takeAwaited() {
        Optional<CompletionStage<?>> taken = Optional.ofNullable(awaited);
        awaited = null;
        return taken;
    }

    @Override
    public void sync() {
        try {
            state.commitImplicit();
        } finally {
            state.endStatements();
            activity.waiting();
        }
    }

    @Override
    public void fail() {
        committing = null;
        state.endStatements();
        state.fail();
        activity.waiting();
    }

    @Override
    public TransactionStatus transactionStatus() {
        return state.status();
    }

    @Override
    public Optional<List<Field>> cursorColumns(String name) {
        return state.cursors().find(name).map(Cursor::columns);
    }

    @Override
    public long idleLimitMillis() {
        return state.settings().idleLimitMillis(state.status() != TransactionStatus.IDLE);
    }

    @Override
    public ZoneId timeZone() {
        return state.settings().zone();
    }

    @Override
    public void cancel() {
        state.cancel();
    }

    @Override
    public boolean hasCommittedStatement() {
        return committedStatement;
    }

    @Override
    public void close() {
        activity.close();
        state.close();
    }
}
