package io.frazil.iceberg.catalog;

import static org.apache.iceberg.MetadataColumns.DELETE_FILE_PATH;
import static org.apache.iceberg.MetadataColumns.DELETE_FILE_POS;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.decode.ParquetFooter;
import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.decode.RowGroupReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinReader;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.util.Pair;

/** Copies of the delete files that name data files by path, with those paths moved. Otherwise deleted rows would return. */
final class MovedDeletes {
    private static final String REFERENCED_FILE = "referenced-data-file";

    private MovedDeletes() {}

    static void copyPositions(InputFile from, OutputFile to, UnaryOperator<String> moved) throws IOException {
        Projection projection = new Projection(List.of(DELETE_FILE_PATH, DELETE_FILE_POS), Map.of(), null);
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator);
                SeekableInputStream in = from.newStream();
                PositionDeleteWriter<Void> out = Parquet.writeDeletes(to)
                        .withSpec(PartitionSpec.unpartitioned())
                        .set(TableProperties.DELETE_PARQUET_COMPRESSION, "snappy")
                        .overwrite()
                        .buildPositionWriter()) {
            Batch rows = workspace.newBatch(List.of(SqlType.TEXT, SqlType.INT8));
            PositionDelete<Void> delete = PositionDelete.create();
            Bytes path = new Bytes();
            Bytes lastPath = new Bytes();
            String movedPath = "";
            for (RowGroup group : ParquetFooter.read(in, from.getLength()).rowGroups()) {
                for (RowGroupReader reader = group.open(in, projection, rows); reader.next(); ) {
                    for (int row = 0; row < rows.size(); row++) {
                        if (!rows.column(0).getBytes(row, path).contentEquals(lastPath)) {
                            movedPath = moved.apply(lastPath.set(path).toString());
                        }
                        out.write(delete.set(movedPath, rows.column(1).getLong(row)));
                    }
                }
            }
        }
    }

    /** Copies a file of deletion vectors, and returns each vector's new offset in it by its old one. */
    static Map<Long, Long> copyVectors(InputFile from, OutputFile to, UnaryOperator<String> moved) throws IOException {
        Map<Long, Long> offsets = new HashMap<>();
        try (PuffinReader in = Puffin.read(from).build();
                PuffinWriter out =
                        Puffin.write(to).setAll(in.fileMetadata().properties()).build()) {
            for (Pair<BlobMetadata, ByteBuffer> vector :
                    in.readAll(in.fileMetadata().blobs())) {
                BlobMetadata old = vector.first();
                Map<String, String> properties = new HashMap<>(old.properties());
                properties.computeIfPresent(REFERENCED_FILE, (key, path) -> moved.apply(path));
                BlobMetadata copy = out.write(new Blob(
                        old.type(),
                        old.inputFields(),
                        old.snapshotId(),
                        old.sequenceNumber(),
                        vector.second(),
                        null,
                        properties));
                offsets.put(old.offset(), copy.offset());
            }
        }
        return offsets;
    }
}
