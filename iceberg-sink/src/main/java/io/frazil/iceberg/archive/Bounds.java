package io.frazil.iceberg.archive;

import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * What statistics say of the records in a file or a row group. Where they say nothing, anything may be there.
 *
 * @param newest the greatest time in milliseconds, or the greatest long if some record's is not in its column
 */
record Bounds(long firstPartition, long lastPartition, long firstOffset, long lastOffset, long newest) {
    static final int PARTITION_ID = 1;
    static final int OFFSET_ID = 2;
    static final int TIME_ID = 3;

    static Bounds of(
            @Nullable Map<Integer, ByteBuffer> lower,
            @Nullable Map<Integer, ByteBuffer> upper,
            @Nullable Map<Integer, Long> nulls) {
        boolean allTimed = nulls != null && nulls.getOrDefault(TIME_ID, 1L) == 0;
        return new Bounds(
                bound(lower, PARTITION_ID, 0),
                bound(upper, PARTITION_ID, Long.MAX_VALUE),
                bound(lower, OFFSET_ID, 0),
                bound(upper, OFFSET_ID, Long.MAX_VALUE - 1),
                allTimed ? bound(upper, TIME_ID, Long.MAX_VALUE) / 1000 : Long.MAX_VALUE);
    }

    boolean overlaps(int partition, long from, long to) {
        return firstPartition <= partition && partition <= lastPartition && firstOffset < to && from <= lastOffset;
    }

    /** Iceberg reads the four bytes of an int as a long too. */
    private static long bound(@Nullable Map<Integer, ByteBuffer> bounds, int id, long unknown) {
        ByteBuffer bound = bounds == null ? null : bounds.get(id);
        return bound == null ? unknown : Conversions.<Long>fromByteBuffer(Types.LongType.get(), bound);
    }
}
