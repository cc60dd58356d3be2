package io.frazil.core.value;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;

/**
 * A reusable cursor over the elements of an array, whose bytes it borrows.
 *
 * <p>An array has one dimension, which starts at subscript 1. Its stored form is its elements end to end in {@link
 * RowForm}, so the empty array has no bytes and arrays concatenate.
 */
public final class ArrayReader {
    private final boolean word;
    private final ByteReader in = new ByteReader();
    private final ByteReader counter = new ByteReader();
    private int length;

    public ArrayReader(SqlType element) {
        word = element.isWord();
    }

    /** Points before the first element of {@code array}. */
    public ArrayReader reset(Bytes array) {
        in.reset(array);
        length = array.length();
        return this;
    }

    /** The number of elements in the whole array, which takes a pass over it. */
    public int size() {
        int size = 0;
        for (counter.reset(in.array(), 0, length); counter.hasRemaining(); size++) {
            RowForm.skip(counter);
        }
        return size;
    }

    public boolean hasNext() {
        return in.hasRemaining();
    }

    /** Reads the next element into {@code target}, and returns it. Past the end it is null. */
    public Cell next(Cell target) {
        RowForm.read(in, word, target);
        return target;
    }

    /** Moves past {@code count} elements, or to the end if there are fewer. */
    public ArrayReader skip(long count) {
        for (long i = 0; i < count && in.hasRemaining(); i++) {
            RowForm.skip(in);
        }
        return this;
    }

    /** The offset of the next element in the array's bytes. The bytes between two such offsets are a slice. */
    public int position() {
        return in.position();
    }
}
