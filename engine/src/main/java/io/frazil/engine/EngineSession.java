package io.frazil.engine;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.ParsedStatement;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.session.Result;
import io.frazil.core.session.Session;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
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

/** Prepares and runs one client's statements. */
final class EngineSession implements Session {
    private static final int MOST_PARAMETER_BYTES_AT_ONCE = 2 << 10;

    private final SessionState state;
    private final Sessions.Member activity;
    private final PlanCache plans;
    private final TableLocks tableLocks;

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
        checkMayRun(prepared.statement());
        if (!prepared.command().isBrief() || sizeOf(parameters) > MOST_PARAMETER_BYTES_AT_ONCE) {
            state.checkMayBlock();
        }
        activity.running(prepared.statement().text());
        state.beginStatement(lastBeforeSync);
        if (!lastBeforeSync) {
            return run(prepared, parameters);
        }
        OptionalLong table = prepared.command().writtenTable();
        if (table.isPresent() && state.transaction().canStartAgain()) {
            return tableLocks.retryingConflicts(
                    table.getAsLong(),
                    () -> state.rollingBackToSettings(() -> runAndCommit(prepared, parameters)),
                    state);
        }
        return runAndCommit(prepared, parameters);
    }

    private Result runAndCommit(Prepared prepared, List<Datum> parameters) {
        Result result = run(prepared, parameters);
        try {
            state.commitImplicit();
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
    public void close() {
        activity.close();
        state.close();
    }
}
