package io.frazil.engine.statement.table;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.engine.session.Execution;
import io.frazil.executor.query.Query;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Statement;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** TRUNCATE, which deletes every row, because the views over a table need to see each one go. */
public final class Truncation {
    private static final String TAG = "TRUNCATE TABLE";

    private Truncation() {}

    public static String truncate(Statement.Truncate statement, Execution execution) {
        for (QualifiedName name : statement.tables()) {
            Relation table = execution.names().get(name).relation();
            if (table.kind() != Relation.Kind.TABLE) {
                throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + table.name() + "\" is not a table");
            }
            List<Integer> columns =
                    IntStream.range(0, table.columns().size()).boxed().toList();
            Scan scan = new Scan(table.id(), columns, table.layout().types());
            Query everything = execution.compile(new Plan(scan, ZoneOffset.UTC, false, List.of(), false));
            try (TableWriter writer = new TableWriter(TAG, table, true, null, execution);
                    BatchCursor rows = execution.open(everything, List.of())) {
                rows.drainTo(writer::delete);
            }
            if (statement.restartsIdentity()) {
                new ColumnChange(execution.catalog().get(table.id()), execution).restartSequences();
            }
        }
        return TAG;
    }
}
