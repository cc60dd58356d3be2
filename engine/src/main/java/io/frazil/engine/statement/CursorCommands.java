package io.frazil.engine.statement;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Result;
import io.frazil.core.type.Field;
import io.frazil.core.value.Datum;
import io.frazil.engine.session.Cursor;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.SessionState;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Transfer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** DECLARE, FETCH, MOVE and CLOSE. */
final class CursorCommands {
    private static final String TIMEOUT = "timeout";

    private CursorCommands() {}

    static Command declare(Transfer.DeclareCursor statement, Command source) {
        if (statement.scroll()) {
            throw SqlException.unsupported("a SCROLL cursor");
        }
        if (statement.binary()) {
            throw SqlException.unsupported("a BINARY cursor")
                    .withHint("Have the driver ask for binary results of FETCH.");
        }
        List<Field> columns = source.columns().orElseThrow();
        return new WrappingCommand(source, (rows, execution) -> {
            SessionState session = execution.session();
            boolean alone = session.commitsAfterStatement();
            // A subscription reads no snapshot of its transaction, so it needs none around it.
            boolean hold = statement.hold() || (alone && statement.source() instanceof Transfer.Subscribe);
            if (alone && !hold) {
                throw new SqlException(
                        SqlState.NO_ACTIVE_SQL_TRANSACTION, "DECLARE CURSOR can only be used in transaction blocks");
            }
            session.cursors()
                    .declare(
                            statement.name(),
                            hold,
                            () -> new Cursor(statement.name(), columns, rows.get(), execution.allocator()));
            return new Result.Done("DECLARE CURSOR");
        });
    }

    static Command fetch(Transfer.Fetch statement, Preparation preparation) {
        Options options = Option.collect(statement.options());
        options.check(List.of(TIMEOUT), List.of());
        Optional<Duration> timeout = options.duration(TIMEOUT, Duration.ZERO, Duration.ofDays(366));
        Function<Execution, BatchCursor> rows =
                execution -> cursor(statement, execution).fetch(statement.count(), timeout);
        if (statement.move()) {
            return (execution, parameters) -> new Result.Done("MOVE " + skip(rows.apply(execution)));
        }
        List<Field> columns = cursor(statement, preparation.execution()).columns();
        return new Command() {
            @Override
            public Result run(Execution execution, List<Datum> parameters) {
                return new Result.Rows(rows.apply(execution), "FETCH", true);
            }

            @Override
            public Optional<List<Field>> columns() {
                return Optional.of(columns);
            }

            @Override
            public boolean isValidFor(Execution execution) {
                return cursor(statement, execution).columns().equals(columns);
            }
        };
    }

    static String close(Transfer.CloseCursor statement, Execution execution) {
        String name = statement.name();
        if (name == null) {
            execution.session().cursors().closeAll();
            return "CLOSE CURSOR ALL";
        }
        execution.session().cursors().close(name);
        return "CLOSE CURSOR";
    }

    private static Cursor cursor(Transfer.Fetch statement, Execution execution) {
        return execution.session().cursors().get(statement.cursor());
    }

    private static long skip(BatchCursor rows) {
        try (rows) {
            long count = 0;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                count += batch.totalWeight();
            }
            return count;
        }
    }
}
