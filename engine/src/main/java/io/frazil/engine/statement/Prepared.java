package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.PreparedStatement;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.access.Authorization;
import java.util.List;

/** One session's statement, which is prepared again whenever the catalog or the settings have changed its meaning. */
public final class Prepared implements PreparedStatement {
    /** Turns a statement into a command. */
    public interface Preparer {
        Command prepare(Submitted statement, List<SqlType> declaredTypes, Execution execution);
    }

    private final Submitted statement;
    private final Preparer preparer;
    private Command command;

    public Prepared(Submitted statement, List<SqlType> declaredTypes, Preparer preparer, Execution execution) {
        this.statement = statement;
        this.preparer = preparer;
        command = preparer.prepare(statement, declaredTypes, execution);
    }

    public Submitted statement() {
        return statement;
    }

    /** The command as it was last prepared. */
    public Command command() {
        return command;
    }

    /** The command for what the statement means now. Throws if its rows would no longer be what the client was told, or if the session may not run it. */
    public Command current(Execution execution) {
        if (!command.isValidFor(execution)) {
            execution.session().checkMayBlock();
            Command again = preparer.prepare(statement, parameterTypes(), execution);
            if (!again.columns().equals(command.columns())) {
                throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type")
                        .with(SqlException.Part.ROUTINE, "RevalidateCachedQuery");
            }
            command = again;
        }
        if (!command.isPlanned()) {
            Authorization.check(statement.parsed().tree(), execution);
        }
        return command;
    }

    @Override
    public List<SqlType> parameterTypes() {
        return command.parameterTypes();
    }

    @Override
    public int length() {
        return statement.text().length();
    }

    @Override
    public boolean returnsRows() {
        return command.columns().isPresent();
    }

    @Override
    public List<Field> columns() {
        return command.columns().orElse(List.of());
    }

    @Override
    public List<ColumnOrigin> origins() {
        return command.origins();
    }
}
