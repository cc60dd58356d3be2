package io.frazil.engine.statement;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.core.session.Session.TransactionStatus;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.session.Setting;
import io.frazil.engine.session.Settings;
import io.frazil.sql.syntax.SessionCommand;
import java.util.List;

/** SET, RESET, SHOW and DISCARD. */
final class SessionCommands {
    private SessionCommands() {}

    static String set(SessionCommand.SetSetting statement, Execution execution) {
        if (statement.local()) {
            Transactions.warnOutsideBlock("SET LOCAL", execution.session());
        }
        boolean listsNames = statement.name().equals(Setting.SEARCH_PATH.spelling());
        String value = statement.values().stream()
                .map(item -> listsNames ? Quotes.identifierUnlessPlain(item) : item)
                .collect(joining(", "));
        execution.session().set(statement.name(), statement.values().isEmpty() ? null : value, statement.local());
        return "SET";
    }

    static String reset(SessionCommand.ResetSetting statement, Execution execution) {
        if (statement.name() == null) {
            execution.session().resetSettings(false);
        } else {
            execution.session().set(statement.name(), null, false);
        }
        return "RESET";
    }

    static Command show(SessionCommand.ShowSetting statement) {
        String name = statement.name();
        if (name == null) {
            return Listing.shown(
                    List.of("name", "setting", "description"),
                    (execution, rows) -> settings(execution).all().forEach((key, value) -> rows.add(key, value, null)));
        }
        return Listing.shown(
                List.of(Setting.named(name).map(Setting::spelling).orElse(name)),
                (execution, rows) ->
                        rows.add(settings(execution).find(name).orElseThrow(() -> Settings.unrecognized(name))));
    }

    /** Those of the transaction, which begins now if it has not. */
    private static Settings settings(Execution execution) {
        execution.transaction();
        return execution.session().settings();
    }

    /** Plans need no discarding: they are checked whenever they are used. */
    static String discard(SessionCommand.Discard statement, Execution execution) {
        SessionState session = execution.session();
        if (statement.what() == SessionCommand.Discarded.ALL) {
            if (session.status() != TransactionStatus.IDLE) {
                throw new SqlException(
                        SqlState.ACTIVE_SQL_TRANSACTION, "DISCARD ALL cannot run inside a transaction block");
            }
            session.cursors().closeAll();
            session.resetSettings(true);
            session.listener().preparedStatementsDropped();
        }
        if (statement.what() == SessionCommand.Discarded.ALL
                || statement.what() == SessionCommand.Discarded.SEQUENCES) {
            session.drawnValues().clear();
        }
        String temporary = session.temporarySchema();
        if (temporary != null
                && (statement.what() == SessionCommand.Discarded.ALL
                        || statement.what() == SessionCommand.Discarded.TEMP)) {
            execution.edit(catalog -> catalog.withoutSchemas(temporary::equals));
        }
        return "DISCARD " + statement.what();
    }
}
