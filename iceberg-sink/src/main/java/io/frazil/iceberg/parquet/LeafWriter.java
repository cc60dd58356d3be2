package io.frazil.iceberg.parquet;

import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.iceberg.schema.StoredTypes;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.DoubleFieldMetrics;
import org.apache.iceberg.FieldMetrics;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Writes scalars, which have been fitted to their stored type, to one Parquet column. */
final class LeafWriter extends ValueWriter {
    private final ColumnDescriptor descriptor;
    private final PrimitiveTypeName physical;
    private final boolean numeric;
    private final @Nullable TextForm asText;
    private final Decimal decimal = new Decimal();
    private final Bytes scratch = new Bytes();
    private final DoubleFieldMetrics.Builder floats;
    private @Nullable ColumnWriter column;
    private long nulls;

    LeafWriter(SqlType type, SchemaNode node) {
        super(type, node);
        descriptor = node.column();
        physical = descriptor.getPrimitiveType().getPrimitiveTypeName();
        numeric = type.kind() == TypeKind.NUMERIC;
        asText = StoredTypes.isStoredAsText(type) ? TextForm.of(type, ZoneOffset.UTC) : null;
        floats = new DoubleFieldMetrics.Builder(node.type().getId().intValue());
    }

    void startRowGroup(ColumnWriteStore store) {
        column = store.getColumnWriter(descriptor);
    }

    @Override
    void write(Cell present, int repetition) {
        ColumnWriter out = requireNonNull(column);
        switch (physical) {
            case BOOLEAN -> out.write(present.getBoolean(), repetition, level);
            case INT32 -> out.write((int) integer(present), repetition, level);
            case INT64 -> out.write(integer(present), repetition, level);
            case FLOAT -> out.write((float) counted(present), repetition, level);
            case DOUBLE -> out.write(counted(present), repetition, level);
            default -> {
                Bytes bytes = bytes(present);
                out.write(Binary.fromReusedByteArray(bytes.array(), 0, bytes.length()), repetition, level);
            }
        }
    }

    @Override
    void writeAbsent(int repetition, int definition) {
        nulls++;
        requireNonNull(column).writeNull(repetition, definition);
    }

    @Override
    Stream<LeafWriter> leaves() {
        return Stream.of(this);
    }

    /** The statistics of a float column. Iceberg needs NaNs counted and kept out of the bounds, and Parquet does neither. */
    Optional<FieldMetrics<?>> metrics() {
        if (physical != PrimitiveTypeName.FLOAT && physical != PrimitiveTypeName.DOUBLE) {
            return Optional.empty();
        }
        DoubleFieldMetrics seen = floats.build();
        return Optional.of(new FieldMetrics<>(
                seen.id(),
                seen.valueCount() + nulls,
                nulls,
                seen.nanValueCount(),
                narrowed(seen.lowerBound()),
                narrowed(seen.upperBound())));
    }

    private @Nullable Number narrowed(@Nullable Double bound) {
        if (bound != null && physical == PrimitiveTypeName.FLOAT) {
            return bound.floatValue();
        }
        return bound;
    }

    private long integer(Cell present) {
        return numeric ? decimal.read(present.bytes()).unscaled() : present.getLong();
    }

    private double counted(Cell present) {
        floats.addValue(present.getDouble());
        return present.getDouble();
    }

    private Bytes bytes(Cell present) {
        if (asText != null) {
            asText.format(present, scratch.clear());
            return scratch;
        }
        return numeric ? wideDecimal(present) : present.bytes();
    }

    /** The unscaled integer in two's complement, at the column's width, which is more than a long's. */
    private Bytes wideDecimal(Cell present) {
        int width = descriptor.getPrimitiveType().getTypeLength();
        scratch.clear().extend(width);
        byte[] array = scratch.array();
        Arrays.fill(array, 0, width, (byte) (decimal.read(present.bytes()).signum() >> 1));
        if (decimal.isCompact()) {
            Bytes.putLong(array, width - Long.BYTES, decimal.unscaled());
        } else {
            byte[] unscaled = decimal.toBigDecimal().unscaledValue().toByteArray();
            System.arraycopy(unscaled, 0, array, width - unscaled.length, unscaled.length);
        }
        return scratch;
    }
}
