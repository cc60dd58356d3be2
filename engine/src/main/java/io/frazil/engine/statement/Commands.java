package io.frazil.engine.statement;

import com.google.common.base.CaseFormat;
import io.frazil.core.error.SqlException;
import io.frazil.core.session.Result;
import io.frazil.core.type.SqlType;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.access.Grants;
import io.frazil.engine.statement.access.Owners;
import io.frazil.engine.statement.access.Roles;
import io.frazil.engine.statement.access.Secrets;
import io.frazil.engine.statement.relation.Flush;
import io.frazil.engine.statement.relation.MaterializedViews;
import io.frazil.engine.statement.relation.PlainViews;
import io.frazil.engine.statement.relation.Schemas;
import io.frazil.engine.statement.sink.Sinks;
import io.frazil.engine.statement.table.CopyFrom;
import io.frazil.engine.statement.table.FreeSequences;
import io.frazil.engine.statement.table.Indexes;
import io.frazil.engine.statement.table.Sources;
import io.frazil.engine.statement.table.Tables;
import io.frazil.engine.statement.table.Truncation;
import io.frazil.engine.statement.topic.TopicStatements;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Inspection;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.SessionCommand;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.TransactionControl;
import io.frazil.sql.syntax.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Turns statements into commands. Thread-safe. */
final class Commands {
    private record Handler<T extends Statement>(Class<T> type, BiFunction<T, Preparation, Command> preparer) {
        Command prepare(Statement statement, Preparation preparation) {
            return preparer.apply(type.cast(statement), preparation);
        }
    }

    /** Does a statement that needs no preparing and gives no rows, and returns its command tag. */
    private interface Action<T> {
        String perform(T statement, Execution execution);
    }

    /** As {@link Action}, for a statement that adds to the catalog and whose text is kept there. */
    private interface Creation<T> {
        String perform(T statement, String text, Execution execution);
    }

    private final List<Handler<?>> handlers = new ArrayList<>();

    Commands() {
        prepares(Query.class, QueryCommand::prepare);
        prepares(Modification.class, ModificationCommand::prepare);
        performs(Statement.Truncate.class, Truncation::truncate);
        performs(Transfer.CopyFrom.class, CopyFrom::copy);
        performs(Statement.Vacuum.class, Tables::vacuum);
        performs(Statement.Flush.class, (statement, execution) -> Flush.everything(execution));
        performs(Statement.Refresh.class, Flush::refresh);
        prepares(Statement.Replay.class, (statement, preparation) -> DeadLetterStatements.replay(statement));
        performs(Statement.Checkpoint.class, (statement, execution) -> Flush.checkpoint(execution));

        creates(Definition.CreateTable.class, Tables::create);
        creates(Definition.CreateTableAs.class, Tables::createAs);
        creates(Definition.CreateSource.class, Sources::create);
        creates(Definition.CreateView.class, PlainViews::create);
        creates(Definition.CreateMaterializedView.class, MaterializedViews::create);
        creates(Definition.CreateIndex.class, Indexes::create);
        creates(Definition.CreateSequence.class, FreeSequences::create);
        creates(Definition.CreateSink.class, Sinks::create);
        performs(Definition.CreateSchema.class, Schemas::create);
        performs(AccessControl.CreateSecret.class, Secrets::create);
        performs(AccessControl.AlterSecret.class, Secrets::alter);
        performs(Definition.CreateTopic.class, TopicStatements::create);
        performs(AccessControl.CreateRole.class, Roles::create);
        performs(AccessControl.AlterRole.class, Roles::alter);
        performs(AccessControl.RenameRole.class, Roles::rename);
        performs(AccessControl.DropRole.class, Roles::drop);
        performs(AccessControl.GrantRole.class, Roles::grant);
        performs(AccessControl.RevokeRole.class, Roles::revoke);
        performs(AccessControl.Grant.class, Grants::grant);
        performs(AccessControl.Revoke.class, Grants::revoke);
        performs(AccessControl.ChangeOwner.class, Owners::change);
        performs(AccessControl.CreateOwnedSchema.class, Owners::createSchema);
        performs(AccessControl.ReassignOwned.class, Owners::reassign);
        performs(AccessControl.DropOwned.class, Owners::drop);
        performs(Definition.Comment.class, Commenting::comment);
        performs(Definition.Drop.class, Drops::drop);
        prepares(Definition.Alter.class, Alterations::new);

        prepares(Transfer.Subscribe.class, SubscribeCommand::bare);
        prepares(
                Transfer.CopyTo.class,
                (statement, preparation) -> CopyTo.prepare(
                        statement, rowsOf(CopyTo.source(statement, preparation.execution()), preparation)));
        prepares(
                Transfer.DeclareCursor.class,
                (statement, preparation) -> CursorCommands.declare(statement, rowsOf(statement.source(), preparation)));
        prepares(Transfer.Fetch.class, CursorCommands::fetch);
        performs(Transfer.CloseCursor.class, CursorCommands::close);

        performs(TransactionControl.Begin.class, Transactions::begin);
        performs(TransactionControl.Commit.class, Transactions::commit);
        performs(TransactionControl.Rollback.class, Transactions::rollBack);
        performs(TransactionControl.Savepoint.class, Transactions::savepoint);
        performs(TransactionControl.Release.class, Transactions::release);
        performs(TransactionControl.RollbackTo.class, Transactions::rollBackTo);
        performs(TransactionControl.SetModes.class, Transactions::setModes);

        performs(SessionCommand.SetSetting.class, SessionCommands::set);
        performs(SessionCommand.ResetSetting.class, SessionCommands::reset);
        prepares(SessionCommand.ShowSetting.class, (statement, preparation) -> SessionCommands.show(statement));
        performs(
                SessionCommand.Prepare.class,
                (statement, execution) -> NamedStatements.prepare(statement, this, execution));
        prepares(SessionCommand.Execute.class, NamedStatements::execute);
        // No session can be listening, since LISTEN is refused.
        performs(SessionCommand.Unlisten.class, (statement, execution) -> "UNLISTEN");
        performs(SessionCommand.Deallocate.class, NamedStatements::deallocate);
        performs(SessionCommand.Discard.class, SessionCommands::discard);

        prepares(Inspection.ShowObjects.class, (statement, preparation) -> Descriptions.show(statement));
        prepares(Inspection.ShowCreate.class, (statement, preparation) -> Descriptions.showCreate(statement));
        prepares(Inspection.Describe.class, (statement, preparation) -> Descriptions.describe(statement));
        prepares(Inspection.Explain.class, Explanations::explain);
        prepares(Inspection.ExplainObject.class, (statement, preparation) -> Explanations.explain(statement));
    }

    /** The statement inside COPY or DECLARE. */
    private Command rowsOf(Statement source, Preparation preparation) {
        return source instanceof Transfer.Subscribe subscribe
                ? new SubscribeCommand(subscribe, preparation.execution())
                : prepare(source, preparation);
    }

    private <T extends Statement> void prepares(Class<T> type, BiFunction<T, Preparation, Command> preparer) {
        handlers.add(new Handler<>(type, preparer));
    }

    private <T extends Statement> void performs(Class<T> type, Action<T> action) {
        creates(type, (statement, text, execution) -> action.perform(statement, execution));
    }

    private <T extends Statement> void creates(Class<T> type, Creation<T> creation) {
        prepares(type, (statement, preparation) -> {
            String text = preparation.text();
            return (execution, parameters) -> new Result.Done(creation.perform(statement, text, execution));
        });
    }

    Command prepare(Sourced<Statement> statement, List<SqlType> declaredTypes, Execution execution) {
        return prepare(statement.tree(), new Preparation(statement.text(), declaredTypes, execution));
    }

    private Command prepare(Statement statement, Preparation preparation) {
        for (Handler<?> handler : handlers) {
            if (handler.type.isInstance(statement)) {
                return handler.prepare(statement, preparation);
            }
        }
        throw SqlException.unsupported(
                statement instanceof Statement.Unsupported known ? known.feature() : featureOf(statement));
    }

    /** A statement's record is named for its leading words. */
    private static String featureOf(Statement statement) {
        return CaseFormat.UPPER_CAMEL
                .to(CaseFormat.UPPER_UNDERSCORE, statement.getClass().getSimpleName())
                .replace('_', ' ');
    }
}
