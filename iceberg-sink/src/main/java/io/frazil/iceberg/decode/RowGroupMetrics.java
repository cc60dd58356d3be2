package io.frazil.iceberg.decode;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;

/**
 * A row group's statistics in the form that Iceberg keeps a file's in, so that one evaluator prunes both. Iceberg's own
 * filter for row groups takes a column that a file lacks to be null, which a default or a partition value is not.
 */
final class RowGroupMetrics {
    private RowGroupMetrics() {}

    static Metrics of(FileField root, BlockMetaData group, Projection projection) {
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        Map<List<String>, ColumnChunkMetaData> chunks = new HashMap<>();
        group.getColumns().forEach(chunk -> chunks.put(List.of(chunk.getPath().toArray()), chunk));
        for (NestedField field : projection.fields()) {
            int id = field.fieldId();
            ColumnChunkMetaData chunk = root.childWithId(id, projection.names())
                    .map(found -> chunks.get(found.path()))
                    .orElse(null);
            Statistics<?> statistics = chunk == null ? null : chunk.getStatistics();
            if (chunk == null || statistics == null || projection.constants().containsKey(id)) {
                continue;
            }
            if (statistics.isNumNullsSet()) {
                values.put(id, chunk.getValueCount());
                nulls.put(id, statistics.getNumNulls());
            }
            if (statistics.hasNonNullValue() && isStoredAsIcebergWould(field, chunk.getPrimitiveType())) {
                lower.put(id, bound(statistics.genericGetMin(), statistics.getMinBytes(), chunk.getPrimitiveType()));
                upper.put(id, bound(statistics.genericGetMax(), statistics.getMaxBytes(), chunk.getPrimitiveType()));
            }
        }
        return new Metrics(group.getRowCount(), null, values, nulls, null, lower, upper);
    }

    private static boolean isStoredAsIcebergWould(NestedField field, PrimitiveType stored) {
        return switch (field.type().typeId()) {
            case TIME, TIMESTAMP ->
                stored.getPrimitiveTypeName() == INT64 && Conversions.unit(stored) == TimeUnit.MICROS;
            case INTEGER, DATE -> stored.getPrimitiveTypeName() == INT32 && !Conversions.isUnsigned(stored);
            case LONG -> !Conversions.isUnsigned(stored);
            case BOOLEAN, FLOAT, DOUBLE, DECIMAL, STRING, BINARY -> true;
            default -> false;
        };
    }

    private static ByteBuffer bound(Object value, byte[] plain, PrimitiveType stored) {
        return ByteBuffer.wrap(
                stored.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation
                                && value instanceof Number unscaled
                        ? BigInteger.valueOf(unscaled.longValue()).toByteArray()
                        : plain);
    }
}
