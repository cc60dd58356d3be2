package io.frazil.sql.parser;

import io.frazil.sql.grammar.SqlGrammar;
import io.frazil.sql.grammar.SqlGrammarBaseVisitor;
import io.frazil.sql.syntax.TransactionControl;
import io.frazil.sql.syntax.TransactionControl.Isolation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements that control transactions. */
final class TransactionBuilder extends SqlGrammarBaseVisitor<TransactionControl> {
    @Override
    public TransactionControl visitBegin(SqlGrammar.BeginContext context) {
        return new TransactionControl.Begin(modes(context.transactionModes()), context.START() != null);
    }

    @Override
    public TransactionControl visitCommit(SqlGrammar.CommitContext context) {
        return new TransactionControl.Commit(chains(context.chain()));
    }

    @Override
    public TransactionControl visitRollback(SqlGrammar.RollbackContext context) {
        return context.name() == null
                ? new TransactionControl.Rollback(chains(context.chain()))
                : new TransactionControl.RollbackTo(context.name().getText());
    }

    @Override
    public TransactionControl visitSavepoint(SqlGrammar.SavepointContext context) {
        return new TransactionControl.Savepoint(context.name().getText());
    }

    @Override
    public TransactionControl visitRelease(SqlGrammar.ReleaseContext context) {
        return new TransactionControl.Release(context.name().getText());
    }

    @Override
    public TransactionControl visitSetModes(SqlGrammar.SetModesContext context) {
        return new TransactionControl.SetModes(modes(context.transactionModes()), context.CHARACTERISTICS() != null);
    }

    private static boolean chains(SqlGrammar.@Nullable ChainContext context) {
        return context != null && context.NO() == null;
    }

    private static TransactionControl.Modes modes(SqlGrammar.@Nullable TransactionModesContext context) {
        Isolation isolation = null;
        Boolean readOnly = null;
        Boolean deferrable = null;
        List<SqlGrammar.TransactionModeContext> modes = context == null ? List.of() : context.transactionMode();
        for (SqlGrammar.TransactionModeContext mode : modes) {
            switch (mode.getStop().getType()) {
                case SqlGrammar.SERIALIZABLE -> isolation = Isolation.SERIALIZABLE;
                case SqlGrammar.READ -> isolation = Isolation.REPEATABLE_READ;
                case SqlGrammar.COMMITTED -> isolation = Isolation.READ_COMMITTED;
                case SqlGrammar.UNCOMMITTED -> isolation = Isolation.READ_UNCOMMITTED;
                case SqlGrammar.DEFERRABLE -> deferrable = mode.NOT() == null;
                default -> readOnly = mode.ONLY() != null;
            }
        }
        return new TransactionControl.Modes(isolation, readOnly, deferrable);
    }
}
