package io.frazil.engine.statement.table;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Plan;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Modification;
import io.frazil.store.TableWrites;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Computes a column for every row of a table, in the transaction that alters it. That is an UPDATE of the column to its
 * default, so it follows UPDATE's rules. The transaction conflicts with any other that writes to the table meanwhile.
 */
final class TableRewrite {
    private final Execution execution;
    private final TableWrites writes;

    TableRewrite(CatalogEntry table, Execution execution) {
        this.execution = execution;
        execution.transaction().checkDiskSpace();
        writes = execution.transaction().writesTo(table.relation(), execution.moment(), true);
        writes.relyOnWhole(execution.moment().table(table.id()));
    }

    /** Gives the rows of {@code table} as they are, and with their last column computed and the checks applied. */
    void computeLastColumn(CatalogEntry table, BiConsumer<Batch, Batch> consumer) {
        CatalogState assumed =
                execution.catalog().with(table.withBody(((Body.Table) table.body()).withAppendOnly(false)));
        int width = table.layout().columns().size();
        String update = "UPDATE " + SqlText.identifier(table.schema()) + "." + SqlText.identifier(table.name())
                + " SET "
                + SqlText.identifier(table.layout().columns().get(width - 1).name()) + " = DEFAULT";
        Plan plan = execution
                .services()
                .planner()
                .modification((Modification) SqlParser.parse(update).get(0).tree(), execution.names(assumed), List.of())
                .body()
                .rows();
        int[] before = IntStream.range(0, width).toArray();
        int[] after = IntStream.range(width, 2 * width).toArray();
        try (BatchCursor rows = execution.openAssuming(assumed, execution.compile(plan))) {
            rows.drainTo(pairs -> consumer.accept(pairs.select(before), pairs.select(after)));
        }
    }

    /** As {@link #computeLastColumn}, for a column that the table does not have. */
    void compute(CatalogEntry table, SqlType type, String expression, BiConsumer<Batch, Batch> consumer) {
        String name = "computed";
        while (table.layout().indexOf(name).isPresent()) {
            name += "_";
        }
        computeLastColumn(
                table.withLayout(table.layout()
                                .withAddedColumn(new ColumnDefinition(name, type, false, false, null, expression)))
                        .withBody(((Body.Table) table.body()).withAdded(Datum.ofNull(type))),
                consumer);
    }

    void replace(Batch before, Batch after) {
        for (int row = 0; row < before.size(); row++) {
            writes.delete(before, row);
            writes.insert(after, row, null);
        }
        execution.transaction().account();
    }
}
