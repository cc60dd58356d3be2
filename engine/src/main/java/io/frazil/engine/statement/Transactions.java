package io.frazil.engine.statement;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Setting;
import io.frazil.engine.session.Settings;
import io.frazil.sql.syntax.TransactionControl;
import java.util.List;

/** BEGIN, COMMIT, ROLLBACK, savepoints and SET TRANSACTION. */
final class Transactions {
    private Transactions() {}

    static String begin(TransactionControl.Begin statement, Execution execution) {
        SessionState session = execution.session();
        if (session.status() != TransactionStatus.IDLE) {
            session.notice(
                    Notice.warning(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress"));
        }
        apply(statement.modes(), Setting.TRANSACTION_ISOLATION, Setting.TRANSACTION_READ_ONLY, session);
        session.begin();
        return statement.start() ? "START TRANSACTION" : "BEGIN";
    }

    static String commit(TransactionControl.Commit statement, Execution execution) {
        SessionState session = execution.session();
        return session.status() == TransactionStatus.FAILED
                ? end("ROLLBACK", statement.chain(), session::rollBack, session)
                : end("COMMIT", statement.chain(), session::commit, session);
    }

    static String rollBack(TransactionControl.Rollback statement, Execution execution) {
        return end("ROLLBACK", statement.chain(), execution.session()::rollBack, execution.session());
    }

    static String savepoint(TransactionControl.Savepoint statement, Execution execution) {
        inBlock("SAVEPOINT", execution).addSavepoint(statement.name());
        return "SAVEPOINT";
    }

    static String release(TransactionControl.Release statement, Execution execution) {
        inBlock("RELEASE SAVEPOINT", execution).releaseSavepoint(statement.name());
        return "RELEASE";
    }

    static String rollBackTo(TransactionControl.RollbackTo statement, Execution execution) {
        inBlock("ROLLBACK TO SAVEPOINT", execution).rollBackTo(statement.name());
        return "ROLLBACK";
    }

    private static SessionState inBlock(String command, Execution execution) {
        if (execution.session().status() == TransactionStatus.IDLE) {
            throw new SqlException(
                    SqlState.NO_ACTIVE_SQL_TRANSACTION, outsideBlock(command).message());
        }
        return execution.session();
    }

    static String setModes(TransactionControl.SetModes statement, Execution execution) {
        SessionState session = execution.session();
        if (statement.session()) {
            apply(
                    statement.modes(),
                    Setting.DEFAULT_TRANSACTION_ISOLATION,
                    Setting.DEFAULT_TRANSACTION_READ_ONLY,
                    session);
        } else {
            warnOutsideBlock("SET TRANSACTION", session);
            apply(statement.modes(), Setting.TRANSACTION_ISOLATION, Setting.TRANSACTION_READ_ONLY, session);
        }
        return "SET";
    }

    static void warnOutsideBlock(String command, SessionState session) {
        if (session.commitsAfterStatement()) {
            session.notice(outsideBlock(command));
        }
    }

    private static Notice outsideBlock(String command) {
        return Notice.warning(SqlState.NO_ACTIVE_SQL_TRANSACTION, command + " can only be used in transaction blocks");
    }

    private static String end(String tag, boolean chain, Runnable ending, SessionState session) {
        if (session.status() == TransactionStatus.IDLE) {
            if (chain) {
                throw new SqlException(
                        SqlState.NO_ACTIVE_SQL_TRANSACTION,
                        outsideBlock(tag + " AND CHAIN").message());
            }
            session.notice(Notice.warning(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress"));
        }
        Settings before = session.settings();
        ending.run();
        if (chain) {
            session.begin();
            for (Setting mode : List.of(Setting.TRANSACTION_ISOLATION, Setting.TRANSACTION_READ_ONLY)) {
                session.set(mode.spelling(), before.get(mode), true);
            }
        }
        return tag;
    }

    /** DEFERRABLE needs nothing: in PostgreSQL too it has an effect only under SERIALIZABLE, which is refused. */
    private static void apply(
            TransactionControl.Modes modes, Setting isolation, Setting readOnly, SessionState session) {
        if (modes.isolation() != null) {
            session.set(isolation.spelling(), modes.isolation().name().replace('_', ' '), false);
        }
        if (modes.readOnly() != null) {
            session.set(readOnly.spelling(), modes.readOnly().toString(), false);
        }
    }
}
