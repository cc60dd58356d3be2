package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.Bytes;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The bounds and the nulls of one page after another. */
final class PageStatistics {
    private final PrimitiveType type;
    private final boolean signed;
    private final Bytes leastBytes = new Bytes();
    private final Bytes greatestBytes = new Bytes();
    private Statistics<?> page;
    private boolean hasBytes;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    PageStatistics(PrimitiveType type) {
        this.type = type;
        signed = type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation;
        page = Statistics.createStats(type);
    }

    void addNull() {
        page.incrementNumNulls();
    }

    void addBoolean(boolean value) {
        page.updateStats(value);
    }

    void addFloat(float value) {
        page.updateStats(value);
    }

    void addDouble(double value) {
        page.updateStats(value);
    }

    void addInteger(long value) {
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    void addBytes(Bytes value) {
        if (!hasBytes || isBefore(value, leastBytes)) {
            leastBytes.set(value);
        }
        if (!hasBytes || isBefore(greatestBytes, value)) {
            greatestBytes.set(value);
        }
        hasBytes = true;
    }

    /** Those of the page that ends. */
    Statistics<?> take() {
        Statistics<?> ended = page;
        if (hasBytes) {
            ended.updateStats(Binary.fromConstantByteArray(leastBytes.toArray()));
            ended.updateStats(Binary.fromConstantByteArray(greatestBytes.toArray()));
        } else if (least <= greatest && type.getPrimitiveTypeName() == PrimitiveTypeName.INT32) {
            ended.updateStats((int) least);
            ended.updateStats((int) greatest);
        } else if (least <= greatest) {
            ended.updateStats(least);
            ended.updateStats(greatest);
        }
        page = Statistics.createStats(type);
        hasBytes = false;
        least = Long.MAX_VALUE;
        greatest = Long.MIN_VALUE;
        return ended;
    }

    /** Decimals have one width, so only their first bytes have a sign. */
    private boolean isBefore(Bytes left, Bytes right) {
        if (!left.isEmpty() && !right.isEmpty() && left.byteAt(0) != right.byteAt(0)) {
            return signed
                    ? left.byteAt(0) < right.byteAt(0)
                    : Byte.compareUnsigned(left.byteAt(0), right.byteAt(0)) < 0;
        }
        return left.compareContent(right) < 0;
    }
}
