package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.iceberg.HeldRows;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a sink's dependants its changes. They get the rows that the sink holds, not those of its query, so that what they
 * take live agrees with the history that they were filled from.
 */
final class SinkChanges implements HeldRows {
    private final Dependants dependants;
    private final Supplier<List<SqlType>> types;
    private final Workspace workspace;

    /** It has values only in the columns that are read. */
    private @Nullable Batch waiting;

    /** The {@code types} are those of the sink's columns, of which there may come to be more between epochs. */
    SinkChanges(Dependants dependants, Supplier<List<SqlType>> types, Workspace workspace) {
        this.dependants = dependants;
        this.types = types;
        this.workspace = workspace;
    }

    @Override
    public void changed(Cell[] row, long weight) {
        if (dependants.isEmpty()) {
            return;
        }
        if (waiting == null || waiting.width() < row.length) {
            waiting = workspace.newBatch(types.get());
        }
        for (int column : dependants.columnsRead()) {
            waiting.column(column).append(row[column]);
        }
        waiting.endRow(weight);
        if (waiting.isFull()) {
            flush();
        }
    }

    void flush() {
        if (waiting != null) {
            waiting.drainTo(changes -> dependants.send(changes::select));
        }
    }
}
