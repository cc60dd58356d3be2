package io.frazil.functions.conditional;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The sorted elements of a long array that a call site is given for row after row, as a parameter or a constant is. */
final class ArrayIndex {
    /** A shorter array is scanned as quickly. */
    private static final int MIN_BYTES = 32;
    /** Sorting pays only after about this many scans. */
    private static final int SCANS_BEFORE_SORTING = 8;

    private final ValueComparator order;
    private final ArrayReader reader;
    private final Bytes lastArray = new Bytes();
    private final List<Cell> sorted = new ArrayList<>();
    private int scans;

    ArrayIndex(SqlType element) {
        order = ValueComparator.of(element);
        reader = new ArrayReader(element);
    }

    /** Notes that an array is to be searched, and says whether this index can stand for it. */
    boolean covers(Bytes array) {
        if (array.length() < MIN_BYTES) {
            return false;
        }
        if (!array.contentEquals(lastArray)) {
            lastArray.set(array);
            sorted.clear();
            scans = 0;
        }
        if (sorted.isEmpty() && ++scans > SCANS_BEFORE_SORTING) {
            for (reader.reset(array); reader.hasNext(); ) {
                sorted.add(reader.next(new Cell()));
            }
            sorted.sort(order);
        }
        return !sorted.isEmpty();
    }

    boolean contains(Cell value) {
        return Collections.binarySearch(sorted, value, order) >= 0;
    }

    boolean containsNull() {
        return sorted.get(sorted.size() - 1).isNull();
    }
}
