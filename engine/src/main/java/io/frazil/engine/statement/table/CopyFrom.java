package io.frazil.engine.statement.table;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.CopyInput;
import io.frazil.core.type.Field;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.SessionState;
import io.frazil.engine.system.RowBuffer;
import io.frazil.executor.query.Query;
import io.frazil.planner.PlannedCopy;
import io.frazil.sql.binder.BoundCopy;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Transfer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * COPY FROM STDIN. Received rows go straight to the table. Only if defaults, generated columns, checks or WHERE have to
 * be computed is there a plan, which is run for each batch.
 */
public final class CopyFrom implements AutoCloseable {
    private final Execution execution;
    private final CopyInput input;
    private final Relation table;
    private final List<Integer> columns;
    private final @Nullable Query completion;
    private final TableWriter writer;
    private final Workspace workspace;
    private final Batch nulls;
    private long lastWrittenLine;

    private CopyFrom(Transfer.CopyFrom statement, Execution execution) {
        this.execution = execution;
        PlannedCopy planned = execution.services().planner().copy(statement, execution.names());
        table = planned.target();
        columns = planned.columns();
        List<Field> fields = columns.stream()
                .map(table.columns()::get)
                .map(ColumnDefinition::field)
                .toList();
        input = CopyInput.of(
                table.name(),
                fields,
                Option.collect(statement.options()),
                execution.session().settings().zone());
        completion = planned.completion() == null ? null : execution.compile(planned.completion());
        writer = new TableWriter("COPY FROM", table, false, null, execution);
        workspace = new Workspace(execution.allocator());
        nulls = workspace.newBatch(table.layout().types());
    }

    public static String copy(Transfer.CopyFrom statement, Execution execution) {
        if (statement.file() != null) {
            throw SqlException.unsupported("COPY from a file on the server")
                    .withHint("Use COPY FROM STDIN, or \\copy in psql.");
        }
        SessionState session = execution.session();
        try (CopyFrom copy = new CopyFrom(statement, execution);
                BatchCursor rows = session.listener().receive(copy.input, execution.allocator(), session::check)) {
            rows.drainTo(copy::load);
            return "COPY " + copy.writer.count();
        }
    }

    private void load(Batch received) {
        execution.session().check();
        Column lines = received.column(columns.size());
        if (completion == null) {
            write(widened(received), lines);
            return;
        }
        RowBuffer all = new RowBuffer(input.receivedTypes());
        all.addAll(received);
        try {
            completeAndWrite(completion, all);
        } catch (SqlException e) {
            if (e.state() != SqlState.QUERY_CANCELED && !e.parts().containsKey(SqlException.Part.CONTEXT)) {
                findFailingLine(completion, received, lines);
            }
            throw e;
        }
    }

    /** An expression fails for its whole batch, so the rows are tried again one by one. */
    private void findFailingLine(Query query, Batch received, Column lines) {
        for (int row = 0; row < received.size(); row++) {
            if (lines.getLong(row) > lastWrittenLine) {
                RowBuffer one = new RowBuffer(input.receivedTypes());
                one.addRow(received, row);
                try {
                    completeAndWrite(query, one);
                } catch (SqlException e) {
                    throw input.locate(e, lines.getLong(row), "");
                }
            }
        }
    }

    private void completeAndWrite(Query query, RowBuffer rows) {
        int[] wholeRow = IntStream.rangeClosed(1, table.columns().size()).toArray();
        try (BatchCursor completed = execution.open(query, List.of(), Map.of(BoundCopy.RECEIVED_ROWS, rows))) {
            completed.drainTo(batch -> write(batch.select(wholeRow), batch.column(0)));
        }
    }

    /** The rows with a null in each column that was not sent. */
    private Batch widened(Batch received) {
        Column[] all = new Column[nulls.width()];
        for (int index = 0; index < all.length; index++) {
            int position = columns.indexOf(index);
            all[index] = position < 0 ? nulls.column(index) : received.column(position);
            all[index].truncate(Math.min(all[index].size(), received.size()));
            while (all[index].size() < received.size()) {
                all[index].appendNull();
            }
        }
        return Batch.of(all, received.weights());
    }

    private void write(Batch rows, Column lines) {
        long before = writer.count();
        try {
            writer.insert(rows);
        } catch (SqlException e) {
            throw input.locate(e, lines.getLong((int) Math.min(writer.count() - before, rows.size() - 1)), "");
        }
        lastWrittenLine = rows.isEmpty() ? lastWrittenLine : lines.getLong(rows.size() - 1);
    }

    @Override
    public void close() {
        writer.close();
        workspace.close();
    }
}
