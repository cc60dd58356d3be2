package io.frazil.iceberg.upsert;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/** A data file that a {@link RowIndex} points into, with its delete files and the rows that the next commit deletes. */
final class IndexedFile {
    final int number;
    final String location;
    final List<DeleteFile> deletes = new ArrayList<>();

    /** Null while it is being written. */
    private @Nullable DataFile file;

    private @Nullable PositionDeleteIndex doomed;

    IndexedFile(int number, String location) {
        this.number = number;
        this.location = location;
    }

    DataFile file() {
        return requireNonNull(file);
    }

    void setFile(DataFile closed) {
        file = closed.copyWithoutStats();
    }

    PartitionSpec spec(Table table) {
        return requireNonNull(table.specs().get(file().specId()));
    }

    /** Marks a row for deletion, and returns whether it is the first. */
    boolean doom(long position) {
        boolean first = doomed == null;
        if (doomed == null) {
            doomed = Deletes.toPositionIndex(CloseableIterable.empty());
        }
        doomed.delete(position);
        return first;
    }

    /** The rows that have been marked since the last call, of which there must be some. */
    PositionDeleteIndex takeDoomed() {
        PositionDeleteIndex taken = requireNonNull(doomed);
        doomed = null;
        return taken;
    }

    /** The file, to be read with some of its deletes. */
    FileScanTask task(Table table, List<DeleteFile> applied) {
        PartitionSpec spec = spec(table);
        return new BaseFileScanTask(
                file(),
                applied.toArray(DeleteFile[]::new),
                SchemaParser.toJson(spec.schema()),
                PartitionSpecParser.toJson(spec),
                ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
    }
}
