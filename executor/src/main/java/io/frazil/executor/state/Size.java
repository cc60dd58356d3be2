package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.List;

/**
 * The size of all of a state's entries, hot and cold. An ordered state counts bytes. A map's values have no length until
 * they are written, so it counts entries, and takes their size from those that it last wrote.
 */
final class Size {
    private long units;
    private long unitBytes = 1;

    /** The size of a state that workers share. The unit is that of the largest part. */
    static Size sum(List<Size> parts) {
        Size sum = new Size();
        long most = Long.MIN_VALUE;
        for (Size part : parts) {
            sum.units += part.units;
            if (part.units > most) {
                most = part.units;
                sum.unitBytes = part.unitBytes;
            }
        }
        return sum;
    }

    void add(long difference) {
        units += difference;
    }

    void setUnit(long bytes) {
        unitBytes = bytes;
    }

    long bytes() {
        return units * unitBytes;
    }

    void save(Bytes out) {
        out.appendSignedVarint(units).appendVarint(unitBytes);
    }

    void load(ByteReader in) {
        units = in.readSignedVarint();
        unitBytes = in.readVarint();
    }
}
