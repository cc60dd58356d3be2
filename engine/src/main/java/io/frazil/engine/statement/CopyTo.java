package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.CopyFormat;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.engine.session.Execution;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.Transfer;
import java.util.List;

/** COPY TO STDOUT. */
final class CopyTo {
    private CopyTo() {}

    static Command prepare(Transfer.CopyTo statement, Command source) {
        if (statement.file() != null) {
            throw SqlException.unsupported("COPY to a file on the server")
                    .withHint("Use COPY TO STDOUT, or \\copy in psql.");
        }
        return of(source, Option.collect(statement.options()));
    }

    /** The rows of {@code source} in the format that {@code options} choose. */
    static Command of(Command source, Options options) {
        List<Field> columns = source.columns()
                .orElseThrow(() ->
                        new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "COPY query must have a RETURNING clause"));
        CopyFormat format = CopyFormat.forOutput(options, columns);
        return new WrappingCommand(source, (rows, execution) -> new Result.Copy(rows.get(), columns, format));
    }

    /** The statement whose rows are copied. A whole table goes without its generated columns, so that it can be loaded. */
    static Statement source(Transfer.CopyTo statement, Execution execution) {
        QualifiedName table = statement.wholeTable();
        if (table == null) {
            return statement.source();
        }
        List<Name> columns = execution.names().get(table).layout().columns().stream()
                .filter(column -> !column.hidden() && column.generated() == null)
                .map(column -> new Name(column.name(), 0))
                .toList();
        return SqlParser.reading(table, columns);
    }
}
