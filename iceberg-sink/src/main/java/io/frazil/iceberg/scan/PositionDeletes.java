package io.frazil.iceberg.scan;

import static org.apache.iceberg.MetadataColumns.DELETE_FILE_PATH;
import static org.apache.iceberg.MetadataColumns.DELETE_FILE_POS;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.decode.Projection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.IOUtil;

/** Loads the positions that delete files and deletion vectors remove from one data file. */
final class PositionDeletes {
    private static final Schema COLUMNS = new Schema(DELETE_FILE_PATH, DELETE_FILE_POS);
    private static final Projection PROJECTION = new Projection(COLUMNS.columns(), Map.of(), null);

    private PositionDeletes() {}

    static PositionDeleteIndex load(FileIO io, FileScanTask task, ScanResources resources) {
        PositionDeleteIndex all = Deletes.toPositionIndex(CloseableIterable.empty());
        for (DeleteFile deletes : task.deletes()) {
            if (deletes.content() == FileContent.POSITION_DELETES) {
                all.merge(
                        deletes.format() == FileFormat.PUFFIN
                                ? readVector(io, deletes)
                                : readFile(io, deletes, task.file().location(), resources));
            }
        }
        return all;
    }

    private static PositionDeleteIndex readVector(FileIO io, DeleteFile vector) {
        byte[] bytes = new byte[Math.toIntExact(vector.contentSizeInBytes())];
        try {
            IOUtil.readFully(io.newInputFile(vector), vector.contentOffset(), bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return PositionDeleteIndex.deserialize(bytes, vector);
    }

    private static PositionDeleteIndex readFile(FileIO io, DeleteFile deletes, String data, ScanResources resources) {
        PositionDeleteIndex index = Deletes.toPositionIndex(data, CloseableIterable.<StructLike>empty(), deletes);
        MetricsFilter filter = new MetricsFilter(COLUMNS, Expressions.equal(DELETE_FILE_PATH.name(), data));
        Bytes wanted = Bytes.ofUtf8(data);
        Bytes path = new Bytes();
        try (Workspace workspace = new Workspace(resources.allocator());
                BatchCursor rows = new StoredFile(io, deletes)
                        .read(
                                PROJECTION,
                                group -> filter.mayMatch(group, PROJECTION),
                                workspace.newBatch(List.of(SqlType.BYTEA, SqlType.INT8)))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                resources.checkCancelled().run();
                for (int row = 0; row < batch.size(); row++) {
                    if (batch.column(0).getBytes(row, path).contentEquals(wanted)) {
                        index.delete(batch.column(1).getLong(row));
                    }
                }
            }
        }
        return index;
    }
}
