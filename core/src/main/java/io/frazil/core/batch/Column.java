package io.frazil.core.batch;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.ShortDecimals;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/**
 * An appendable column in Arrow's layout: Int64 for types held in a word, Binary for the others.
 *
 * <p>As Arrow allows, the validity bitmap is kept only once there is a null. A null reads as the word 0 or as no bytes. Not thread-safe.
 */
public final class Column {
    private static final int FIRST_CAPACITY = 16;
    /**
     * A value up to this long is copied as two words, which costs a fraction of a call to copy memory. The data always
     * has this much room after its end.
     */
    static final int SHORT_VALUE = 2 * Long.BYTES;

    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final SqlType type;
    private final boolean word;
    private final BufferAllocator allocator;
    private ArrowBuf validity;
    /** The words, or the offsets into {@link #data}. */
    private ArrowBuf slots;

    private ArrowBuf data;
    private int size;
    private int capacity;
    private int dataLength;
    private boolean hasValidity;

    Column(SqlType type, BufferAllocator allocator) {
        this.type = type;
        this.word = type.isWord();
        this.allocator = allocator;
        validity = allocator.getEmpty();
        slots = validity;
        data = validity;
    }

    public SqlType type() {
        return type;
    }

    public boolean isWord() {
        return word;
    }

    public int size() {
        return size;
    }

    /** The total length of the values of a column of bytes. */
    public int dataLength() {
        return dataLength;
    }

    public boolean isNull(int row) {
        return hasValidity && (validity.getByte(row >> 3) & (1 << (row & 7))) == 0;
    }

    /** False only if no row is null. */
    public boolean mayHaveNulls() {
        return hasValidity;
    }

    public long getLong(int row) {
        return slots.getLong((long) row << 3);
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(getLong(row));
    }

    public boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    /** The length of a value held in bytes. */
    public int length(int row) {
        return offset(row + 1) - offset(row);
    }

    /** Replaces the content of {@code target} with a value, and returns it. */
    public Bytes getBytes(int row, Bytes target) {
        copyBytes(row, target.clear());
        return target;
    }

    /** Reads a numeric into {@code target}, and returns it. Only a long one is copied, to {@code scratch}. */
    public Decimal getDecimal(int row, Decimal target, Bytes scratch) {
        int start = offset(row);
        return target.readShort(dataWord(start), offset(row + 1) - start)
                ? target
                : target.read(getBytes(row, scratch));
    }

    /** Whether a value is these bytes. */
    public boolean hasBytes(int row, Bytes value) {
        int start = offset(row);
        int length = value.length();
        if (offset(row + 1) - start != length) {
            return false;
        }
        byte[] array = value.array();
        int at = 0;
        for (; at < length && array.length - at >= Long.BYTES; at += Long.BYTES) {
            if (((dataWord(start + at) ^ Bytes.longAt(array, at)) & leadingBytes(length - at)) != 0) {
                return false;
            }
        }
        while (at < length && dataByte(start + at) == array[at]) {
            at++;
        }
        return at >= length;
    }

    /** A mask of the highest {@code count} bytes of a word, or of all. */
    private static long leadingBytes(int count) {
        int halfShift = Math.min(count, Long.BYTES) * Byte.SIZE / 2;
        return ~(-1L >>> halfShift >>> halfShift);
    }

    /** Appends a value to {@code target}. */
    public void copyBytes(int row, Bytes target) {
        copyData(offset(row), length(row), target);
    }

    /** Appends a range of the data to {@code target}. */
    void copyData(int start, int length, Bytes target) {
        int at = target.extend(length);
        byte[] array = target.array();
        if (length <= SHORT_VALUE && array.length - at >= SHORT_VALUE) {
            WORDS.set(array, at, data.getLong(start));
            WORDS.set(array, at + Long.BYTES, data.getLong((long) start + Long.BYTES));
        } else {
            data.getBytes(start, array, at, length);
        }
    }

    /** Reads a value of any type into {@code target}, and returns it. */
    public Cell get(int row, Cell target) {
        if (isNull(row)) {
            target.setNull();
        } else if (word) {
            target.setLong(getLong(row));
        } else {
            copyBytes(row, target.startBytes());
        }
        return target;
    }

    public void appendNull() {
        int row = addRow();
        markNull(row);
        if (word) {
            slots.setLong((long) row << 3, 0);
        } else {
            reserveData(0);
            endValue(row, 0);
        }
    }

    /** Appends {@code count} nulls, at least one. */
    public void appendNulls(int count) {
        int first = addRows(count);
        markNull(first);
        validity.setByte(first >> 3, validity.getByte(first >> 3) & ~(0xff << (first & 7)));
        for (int index = (first >> 3) + 1; index <= (size - 1) >> 3; index++) {
            validity.setByte(index, 0);
        }
        if (word) {
            ColumnCopies.repeat(0, count, slotAddress(first));
        } else {
            reserveData(0);
            ColumnCopies.repeatEnd(dataLength, count, slotAddress(first));
        }
    }

    public void appendLong(long value) {
        int row = addRow();
        slots.setLong((long) row << 3, value);
    }

    public void appendBoolean(boolean value) {
        appendLong(value ? 1 : 0);
    }

    public void appendBytes(Bytes value) {
        appendBytes(value.array(), 0, value.length());
    }

    public void appendBytes(byte[] source, int offset, int length) {
        reserveData(length);
        if (length <= SHORT_VALUE && source.length - offset >= SHORT_VALUE) {
            putShort((long) WORDS.get(source, offset), (long) WORDS.get(source, offset + Long.BYTES));
        } else {
            data.setBytes(dataLength, source, offset, length);
        }
        endValue(addRow(), length);
    }

    /** Appends {@code count} words, at least one. */
    public void appendLongs(long[] values, int from, int count) {
        ColumnCopies.words(values, from, count, slotAddress(addRows(count)));
    }

    /** Appends {@code count} values, at least one, that are {@link Slices} of {@code source}. */
    public void appendSlices(byte[] source, long[] slices, int from, int count) {
        reserveData(ColumnCopies.lengthOfSlices(slices, from, count));
        dataLength = ColumnCopies.slices(source, slices, from, count, this, slotAddress(addRows(count)));
    }

    /** Appends {@code count} values, at least one, each given by its index among some {@link ColumnWords#pairs}. */
    public void appendPairs(long[] first, long[] second, int[] indexes, int count) {
        reserveData(count * ColumnWords.LONGEST_PAIR);
        dataLength = ColumnCopies.pairs(first, second, indexes, count, this, slotAddress(addRows(count)));
    }

    /** Appends {@code count} numerics, at least one, that have the same small scale. */
    public void appendDecimals(long[] unscaled, int scale, int count) {
        reserveData(count * ShortDecimals.LONGEST);
        dataLength = ColumnCopies.decimals(unscaled, scale, count, this, slotAddress(addRows(count)));
    }

    /** Appends a word {@code count} times, at least once. */
    void appendCopies(long value, int count) {
        ColumnCopies.repeat(value, count, slotAddress(addRows(count)));
    }

    public void append(Cell value) {
        if (value.isNull()) {
            appendNull();
        } else if (word) {
            appendLong(value.getLong());
        } else {
            appendBytes(value.bytes());
        }
    }

    /** Appends a value of another column that has the same layout. */
    public void appendFrom(Column source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (word) {
            appendLong(source.getLong(row));
        } else {
            appendData(source, source.offset(row), source.length(row));
        }
    }

    /** Appends a range of another column's data as one value. */
    void appendData(Column source, int start, int length) {
        reserveData(length);
        if (length <= SHORT_VALUE) {
            putShort(source.data.getLong(start), source.data.getLong((long) start + Long.BYTES));
        } else {
            data.setBytes(dataLength, source.data, start, length);
        }
        endValue(addRow(), length);
    }

    /** Appends the values from row {@code from} up to a later row {@code to} of a column that has the same layout. */
    void appendRange(Column source, int from, int to) {
        int first = addRows(to - from);
        if (word) {
            slots.setBytes((long) first << 3, source.slots, (long) from << 3, (long) (to - from) << 3);
        } else {
            int start = source.offset(from);
            int length = source.offset(to) - start;
            reserveData(length);
            data.setBytes(dataLength, source.data, start, length);
            for (int row = 1; row <= to - from; row++) {
                slots.setInt((long) (first + row) << 2, dataLength + source.offset(from + row) - start);
            }
            dataLength += length;
        }
        for (int row = source.nextNull(from, to); row < to; row = source.nextNull(row + 1, to)) {
            markNull(first + row - from);
        }
    }

    /** The first null from a row on. If there is none before {@code to}, it is some row that is not before that. */
    private int nextNull(int from, int to) {
        for (int row = from; hasValidity && row < to; row = (row | 7) + 1) {
            int nulls = (~validity.getByte(row >> 3) & 0xff) >> (row & 7);
            if (nulls != 0) {
                return row + Integer.numberOfTrailingZeros(nulls);
            }
        }
        return to;
    }

    /** Appends the values in the first {@code count}, at least one, of some rows of a column that has the same layout. */
    void appendRows(Column source, int[] rows, int count) {
        int first = size;
        if (word) {
            ColumnCopies.gatherWords(source, rows, count, slotAddress(addRows(count)));
        } else {
            reserveData(ColumnCopies.lengthOfRows(source, rows, count));
            dataLength = ColumnCopies.gatherBytes(source, rows, count, this, slotAddress(addRows(count)));
        }
        for (int i = 0; source.hasValidity && i < count; i++) {
            if (source.isNull(rows[i])) {
                markNull(first + i);
            }
        }
    }

    /** Drops all but the first {@code rows} values, and keeps the memory. */
    public void truncate(int rows) {
        if (rows < size) {
            size = rows;
            dataLength = word ? 0 : offset(rows);
            hasValidity &= rows > 0;
        }
    }

    public void clear() {
        truncate(0);
    }

    /** Empties the column and frees its memory. It can be filled again. */
    void release() {
        validity.close();
        slots.close();
        data.close();
        validity = allocator.getEmpty();
        slots = validity;
        data = validity;
        size = 0;
        capacity = 0;
        hasValidity = false;
        dataLength = 0;
    }

    long slotsAddress() {
        return slots.memoryAddress();
    }

    long dataAddress() {
        return data.memoryAddress();
    }

    byte dataByte(int position) {
        return data.getByte(position);
    }

    /** Eight bytes of the data, the first of them highest. Those beyond its end are arbitrary. */
    long dataWord(int position) {
        return Long.reverseBytes(data.getLong(position));
    }

    /** Where a value starts in the data. */
    int offset(int row) {
        return slots.getInt((long) row << 2);
    }

    /** Where a row's word, or the offset of its end, is written. */
    private long slotAddress(int row) {
        return slotsAddress() + (word ? (long) row << 3 : (row + 1L) << 2);
    }

    private int addRow() {
        int row = size;
        if (row == capacity) {
            growRows();
        }
        if (hasValidity) {
            validity.setByte(row >> 3, validity.getByte(row >> 3) | (1 << (row & 7)));
        }
        size = row + 1;
        return row;
    }

    /** Adds one or more rows that are not null, and returns the first. */
    private int addRows(int count) {
        int first = size;
        while (capacity - first < count) {
            growRows();
        }
        if (hasValidity) {
            validity.setByte(first >> 3, validity.getByte(first >> 3) | (0xff << (first & 7)));
            for (int index = (first >> 3) + 1; index <= (first + count - 1) >> 3; index++) {
                validity.setByte(index, 0xff);
            }
        }
        size = first + count;
        return first;
    }

    private void markNull(int row) {
        if (!hasValidity) {
            hasValidity = true;
            reserveValidity();
            validity.setOne(0L, (size + 7L) >> 3);
        }
        validity.setByte(row >> 3, validity.getByte(row >> 3) & ~(1 << (row & 7)));
    }

    private void putShort(long first, long second) {
        data.setLong(dataLength, first);
        data.setLong((long) dataLength + Long.BYTES, second);
    }

    private void endValue(int row, int length) {
        dataLength += length;
        slots.setInt((long) (row + 1) << 2, dataLength);
    }

    private void growRows() {
        int rows = Math.max(FIRST_CAPACITY, capacity * 4);

        slots = resize(slots, word ? (long) rows << 3 : (long) (rows + 1) << 2);
        if (!word) {
            slots.setInt(0, 0);
        }
        capacity = rows;
        if (hasValidity) {
            reserveValidity();
        }
    }

    private void reserveValidity() {
        if (validity.capacity() < (capacity + 7) >> 3) {
            validity = resize(validity, (capacity + 7) >> 3);
        }
    }

    private void reserveData(int length) {
        long needed = (long) Math.addExact(dataLength, length) + SHORT_VALUE;
        if (needed > data.capacity()) {
            data = resize(data, Math.max(needed, Math.max(256, 2 * data.capacity())));
        }
    }

    private ArrowBuf resize(ArrowBuf old, long bytes) {
        ArrowBuf larger = allocator.buffer(bytes);
        larger.setBytes(0, old, 0, Math.min(bytes, old.capacity()));
        old.close();
        return larger;
    }
}
