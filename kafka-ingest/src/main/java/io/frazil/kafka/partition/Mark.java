package io.frazil.kafka.partition;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A point between two entries. No component ever falls along a partition, so marks can be searched by any of them.
 *
 * @param position where the next entry is in the log
 * @param plainBytes the decompressed size of all entries before it
 * @param maxTimestamp the greatest timestamp before it
 */
record Mark(long offset, long position, long plainBytes, long maxTimestamp) {
    Mark after(Entry entry, long nextPosition) {
        return new Mark(
                entry.endOffset(),
                nextPosition,
                plainBytes + entry.plainBytes(),
                Math.max(maxTimestamp, entry.maxTimestamp()));
    }

    /** The index of the last mark that is {@code early}, which holds up to some point and not after it; at least 0. */
    static int lastOf(List<Mark> marks, Predicate<Mark> early) {
        int low = 0;
        int high = marks.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (early.test(marks.get(middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    static void writeAll(List<Mark> marks, Bytes out) {
        out.appendInt(marks.size());
        for (Mark mark : marks) {
            out.appendLong(mark.offset).appendLong(mark.position);
            out.appendLong(mark.plainBytes).appendLong(mark.maxTimestamp);
        }
    }

    static List<Mark> readAll(ByteReader in) {
        List<Mark> marks = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            marks.add(new Mark(in.readLong(), in.readLong(), in.readLong(), in.readLong()));
        }
        return marks;
    }
}
