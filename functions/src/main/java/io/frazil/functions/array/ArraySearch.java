package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Effort;
import io.frazil.functions.Scalar;

/** Finding elements. The operators never match a null; the functions match it with a null. */
public final class ArraySearch {
    private static final int STEPS_TO_COMPARE = 4;

    private final Effort effort;
    private final ArrayReader elements;
    private final ArrayReader others;
    private final ArrayWriter subscripts = new ArrayWriter(SqlType.INT4);
    private final ValueComparator order;
    private final Cell element = new Cell();
    private final Cell other = new Cell();

    public ArraySearch(CallSite site) {
        effort = new Effort(site.facts());
        SqlType type = site.argumentType(0).element();
        elements = new ArrayReader(type);
        others = new ArrayReader(type);
        order = ValueComparator.of(type);
    }

    @Scalar(
            value = "@>(anyarray, anyarray) -> bool",
            total = true,
            doc = "Whether the first has every element of the second.")
    public boolean contains(Bytes array, Bytes wanted) {
        return !anyIs(false, wanted, array);
    }

    @Scalar(
            value = "<@(anyarray, anyarray) -> bool",
            total = true,
            doc = "Whether the second has every element of the first.")
    public boolean isContained(Bytes wanted, Bytes array) {
        return contains(array, wanted);
    }

    @Scalar(
            value = "&&(anyarray, anyarray) -> bool",
            total = true,
            doc = "Whether the arrays have an element in common.")
    public boolean overlaps(Bytes left, Bytes right) {
        return anyIs(true, left, right);
    }

    @Scalar(
            value = {
                "array_position(anycompatiblearray, anycompatible) -> int4",
                "array_position(anycompatiblearray, anycompatible, int4) -> int4"
            },
            acceptsNull = true,
            doc = "The subscript of the first element that equals a value, from the given subscript on; or null.")
    public void position(Bytes array, Cell wanted, Cell[] start, Cell out) {
        if (start.length > 0 && start[0].isNull() && !array.isEmpty()) {
            throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
        }
        long skipped = start.length == 0 ? 0 : Math.max(0, start[0].getLong() - 1);
        elements.reset(array).skip(skipped);
        long distance = distanceTo(wanted);
        if (distance == 0) {
            out.setNull();
        } else {
            out.setLong(skipped + distance);
        }
    }

    @Scalar(
            value = "array_positions(anycompatiblearray, anycompatible) -> int4[]",
            acceptsNull = true,
            total = true,
            doc = "The subscripts of all elements that equal a value.")
    public void positions(Bytes array, Cell wanted, Bytes out) {
        elements.reset(array);
        long subscript = 0;
        for (long distance = distanceTo(wanted); distance > 0; distance = distanceTo(wanted)) {
            subscript += distance;
            subscripts.addLong(subscript, out);
        }
    }

    /** Whether any of the {@code candidates} is found, or is not found, in {@code array}. */
    private boolean anyIs(boolean found, Bytes candidates, Bytes array) {
        effort.start((long) candidates.length() + array.length());
        for (others.reset(candidates); others.hasNext(); ) {
            elements.reset(array);
            long distance = others.next(other).isNull() ? 0 : distanceTo(other);
            if ((distance > 0) == found) {
                return true;
            }
            effort.spend(distance > 0 ? STEPS_TO_COMPARE * distance : array.length());
        }
        return false;
    }

    /** Moves past the next element that equals {@code wanted}, and returns how far that was, or 0 if there is none. */
    private long distanceTo(Cell wanted) {
        for (long distance = 1; elements.hasNext(); distance++) {
            if (order.compare(elements.next(element), wanted) == 0) {
                return distance;
            }
        }
        return 0;
    }
}
