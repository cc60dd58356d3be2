package io.frazil.iceberg.decode;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.iceberg.schema.IcebergValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Some fields of one row group. It serves one thread at a time. */
public final class RowGroupReader {
    /** What all the columns together read ahead. */
    private static final int BUFFER_BYTES = 8 << 20;

    private static final int MOST_BYTES_PER_COLUMN = 1 << 20;

    private final SeekableInputStream file;
    private final Map<List<String>, ColumnChunkMetaData> chunks = new HashMap<>();
    private final Projection projection;
    private final Batch batch;
    private final FieldReader[] readers;
    private long rowsLeft;

    RowGroupReader(SeekableInputStream file, FileField root, BlockMetaData group, Projection projection, Batch batch) {
        this.file = file;
        this.projection = projection;
        this.batch = batch;
        group.getColumns().forEach(chunk -> chunks.put(List.of(chunk.getPath().toArray()), chunk));
        rowsLeft = group.getRowCount();
        readers = new FieldReader[batch.width()];
        Arrays.setAll(
                readers, i -> member(batch.column(i).type(), projection.fields().get(i), root));
    }

    /** Replaces the batch's rows with the next, and returns false if there are none. */
    public boolean next() {
        batch.clear();
        while (rowsLeft > 0 && !batch.isFull()) {
            int rows = (int) Math.min(rowsLeft, Batch.FULL_ROWS - batch.size());
            for (FieldReader reader : readers) {
                rows = Math.min(rows, reader.ready());
            }
            for (int i = 0; i < readers.length; i++) {
                readers[i].appendTo(batch.column(i), rows);
            }
            batch.endRows(rows);
            rowsLeft -= rows;
        }
        return !batch.isEmpty();
    }

    private FieldReader member(SqlType type, NestedField field, FileField parent) {
        if (projection.constants().containsKey(field.fieldId())) {
            return constant(type, field, projection.constants().get(field.fieldId()));
        }
        return parent.childWithId(field.fieldId(), projection.names())
                .map(found -> {
                    if (found.type().isRepetition(Repetition.REPEATED)) {
                        throw mismatch(found, type);
                    }
                    return reader(type, field, found);
                })
                .orElseGet(() -> constant(type, field, field.initialDefault()));
    }

    private static FieldReader constant(SqlType type, NestedField field, @Nullable Object value) {
        return new FieldReader.Constant(type.isWord(), IcebergValues.toCell(value, field.type(), type));
    }

    private FieldReader reader(SqlType type, NestedField field, FileField found) {
        if (found.type().isPrimitive() == field.type().isNestedType()) {
            throw mismatch(found, type);
        }
        if (found.type().isPrimitive()) {
            Conversion conversion = Conversions.of(found.type().asPrimitiveType(), type);
            return new FieldReader.Scalar(
                    type.isWord(), found.definitionLevel(), leaf(found, conversion, type.isWord()));
        }
        List<NestedField> inner = field.type().asNestedType().fields();
        if (type.kind() == TypeKind.STRUCT) {
            return struct(type, inner, found);
        }
        FileField repeated = found.child(0);
        if (!repeated.type().isRepetition(Repetition.REPEATED)) {
            throw mismatch(found, type);
        }
        FieldReader element = field.type().isMapType()
                ? entry(type.element(), inner, repeated)
                : reader(type.element(), inner.get(0), element(found, repeated));
        return new FieldReader.Elements(found.definitionLevel(), repeated, element);
    }

    /** In files of old writers, a list's repeated field is its element. */
    private static FileField element(FileField list, FileField repeated) {
        Type element = ParquetSchemaUtil.determineListElementType(list.type().asGroupType());
        return element.equals(repeated.type()) ? repeated : repeated.child(0);
    }

    private FieldReader entry(SqlType type, List<NestedField> keyAndValue, FileField repeated) {
        List<FieldReader> members = new ArrayList<>();
        for (NestedField member : keyAndValue) {
            members.add(reader(type.fields().get(members.size()).type(), member, repeated.child(members.size())));
        }
        return new FieldReader.Members(repeated, members, null);
    }

    private FieldReader struct(SqlType type, List<NestedField> fields, FileField found) {
        List<FieldReader> members = new ArrayList<>();
        for (NestedField member : fields) {
            members.add(member(type.fields().get(members.size()).type(), member, found));
        }
        boolean hasLeaves = members.stream().anyMatch(member -> member.leaves.length > 0);
        return new FieldReader.Members(
                found, members, hasLeaves ? null : leaf(found.firstLeaf(), Conversion.NONE, true));
    }

    private LeafColumn leaf(FileField field, Conversion conversion, boolean word) {
        ColumnChunkMetaData chunk = requireNonNull(chunks.get(field.path()), "a row group lacks a column");
        int bufferBytes = Math.min(MOST_BYTES_PER_COLUMN, BUFFER_BYTES / readers.length);
        PageReader pages = new PageReader(
                new ChunkStream(file, chunk.getStartingPos(), chunk.getTotalSize(), bufferBytes), chunk.getCodec());
        return new LeafColumn(pages, chunk.getValueCount(), field, conversion, word);
    }

    private static SqlException mismatch(FileField found, SqlType type) {
        return new SqlException(
                SqlState.DATATYPE_MISMATCH,
                "Parquet column \"" + String.join(".", found.path()) + "\" cannot be read as type " + type);
    }
}
