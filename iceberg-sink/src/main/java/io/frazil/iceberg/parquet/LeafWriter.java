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
import org.apache.parquet.column.page.PageWriteStore;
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
    private @Nullable ColumnChunk chunk;
    private long nulls;

    LeafWriter(SqlType type, SchemaNode node) {
        super(type, node);
        descriptor = node.column();
        physical = descriptor.getPrimitiveType().getPrimitiveTypeName();
        numeric = type.kind() == TypeKind.NUMERIC;
        asText = StoredTypes.isStoredAsText(type) ? TextForm.of(type, ZoneOffset.UTC) : null;
        floats = new DoubleFieldMetrics.Builder(node.type().getId().intValue());
    }

    void startRowGroup(PageWriteStore pages, FileSettings settings) {
        chunk = new ColumnChunk(descriptor, pages.getPageWriter(descriptor), settings);
    }

    /** Its part of the present row group. */
    ColumnChunk chunk() {
        return requireNonNull(chunk);
    }

    @Override
    void write(Cell present, int repetition) {
        ColumnChunk out = chunk().begin(repetition, level);
        switch (physical) {
            case BOOLEAN -> out.addBoolean(present.getBoolean());
            case INT32 -> out.addInt((int) integer(present));
            case INT64 -> out.addLong(integer(present));
            case FLOAT -> out.addFloat((float) counted(present));
            case DOUBLE -> out.addDouble(counted(present));
            default -> out.addBytes(bytes(present));
        }
    }

    @Override
    void writeAbsent(int repetition, int definition) {
        nulls++;
        chunk().begin(repetition, definition).addNull();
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
