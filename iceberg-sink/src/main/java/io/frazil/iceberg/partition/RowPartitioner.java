package io.frazil.iceberg.partition;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import io.frazil.iceberg.schema.IcebergValues;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.iceberg.schema.StoredTypes;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.BucketUtil;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows into partitions. Iceberg's transforms take boxed values, so they are asked only once for each partition.
 * Each row gets a key instead, made straight from its bytes, which no two partitions share. Serves one thread.
 */
public final class RowPartitioner {
    private final PartitionSpec spec;

    /** For each field of the spec, or null where its value is always null. */
    private final @Nullable Source[] sources;

    private final ByteReader peek = new ByteReader();
    private final Bytes key = new Bytes();

    /** The column that a partition field is made from, and its value in the last row. */
    private record Source(
            int column,
            boolean word,
            Cell value,
            BiConsumer<Cell, Bytes> keyWriter,
            Function<Cell, Object> transform) {}

    public RowPartitioner(PartitionSpec spec, StoredColumns columns) {
        this.spec = spec;
        sources = spec.fields().stream()
                .map(field -> field.transform().isVoid() ? null : source(field, columns))
                .toArray(Source[]::new);
    }

    /** The key of the row that each column's reader is at, valid until the next call. The readers do not move. */
    public Bytes keyOf(ByteReader[] row) {
        key.clear();
        for (Source source : sources) {
            if (source != null) {
                ByteReader values = row[source.column];
                RowForm.read(
                        peek.reset(values.array(), values.position(), values.remaining()), source.word, source.value);
                key.appendByte(source.value.isNull() ? 0 : 1);
                if (!source.value.isNull()) {
                    source.keyWriter.accept(source.value, key);
                }
            }
        }
        return key;
    }

    /** The partition of the last row. */
    public StructLike partition() {
        PartitionData partition = new PartitionData(spec.partitionType());
        for (int i = 0; i < sources.length; i++) {
            Source source = sources[i];
            if (source != null && !source.value.isNull()) {
                partition.set(i, source.transform.apply(source.value));
            }
        }
        return partition;
    }

    private static Source source(PartitionField field, StoredColumns columns) {
        NestedField stored = columns.schema().asStruct().field(field.sourceId());
        if (stored == null) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "the Iceberg table is partitioned by \"" + field.name() + "\", which no column of the sink gives");
        }
        int column = columns.schema().columns().indexOf(stored);
        SqlType type = columns.types().get(column);
        Function<Object, ?> bound = bind(field.transform(), stored.type());
        Function<Cell, Object> transform = value -> bound.apply(IcebergValues.fromCell(value, type, stored.type()));
        return new Source(column, type.isWord(), new Cell(), keyWriter(field.transform(), type, transform), transform);
    }

    @SuppressWarnings("unchecked") // a transform takes the class in which Iceberg holds values of its source's type
    private static Function<Object, ?> bind(Transform<?, ?> transform, Type source) {
        return ((Transform<Object, ?>) transform).bind(source);
    }

    private static BiConsumer<Cell, Bytes> keyWriter(
            Transform<?, ?> transform, SqlType type, Function<Cell, Object> byIceberg) {
        if (transform.isIdentity()) {
            return (value, key) -> RowForm.write(value, type.isWord(), key);
        }
        // Iceberg has no other way to tell a transform's kind and width.
        String[] spelled = transform.toString().split("[\\[\\]]", -1);
        String name = spelled[0];
        int width = spelled.length > 1 ? Integer.parseInt(spelled[1]) : 0;
        if (type.isWord()) {
            LongUnaryOperator reduction = wordReduction(name, width, type);
            return (value, key) -> key.appendLong(reduction.applyAsLong(value.getLong()));
        }
        if (type.kind() == TypeKind.NUMERIC || StoredTypes.isStoredAsText(type)) {
            return (value, key) -> {
                Bytes text = Bytes.ofUtf8(byIceberg.apply(value).toString());
                key.appendVarint(text.length()).append(text);
            };
        }
        if (name.equals("bucket")) {
            return (value, key) -> key.appendInt(bucket(
                    BucketUtil.hash(ByteBuffer.wrap(
                            value.bytes().array(), 0, value.bytes().length())),
                    width));
        }
        return (value, key) -> {
            Bytes bytes = value.bytes();
            int length = type.kind() == TypeKind.BYTEA
                    ? Math.min(width, bytes.length())
                    : Utf8.skip(bytes.array(), 0, bytes.length(), width);
            key.appendVarint(length).append(bytes.array(), 0, length);
        };
    }

    private static LongUnaryOperator wordReduction(String name, int width, SqlType type) {
        long perDay = type.kind() == TypeKind.DATE ? 1 : Timestamps.MICROS_PER_DAY;
        return switch (name) {
            case "bucket" -> value -> bucket(BucketUtil.hash(value), width);
            case "truncate" -> value -> Math.floorDiv(value, width);
            case "hour" -> value -> Math.floorDiv(value, Timestamps.MICROS_PER_HOUR);
            case "day" -> value -> Math.floorDiv(value, perDay);
            case "month" -> value -> Math.floorDiv(value, perDay) - Dates.dayOfMonth(Math.floorDiv(value, perDay));
            case "year" -> value -> Dates.year(Math.floorDiv(value, perDay));
            default -> throw SqlException.unsupported("the partition transform " + name);
        };
    }

    private static int bucket(int hash, int buckets) {
        return (hash & Integer.MAX_VALUE) % buckets;
    }
}
