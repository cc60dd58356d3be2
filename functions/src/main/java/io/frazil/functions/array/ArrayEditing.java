package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** Functions that make an array from others. To those that add elements, a null array is an empty one. */
public final class ArrayEditing {
    private final ArrayReader elements;
    private final ArrayReader integers = new ArrayReader(SqlType.INT4);
    private final ArrayWriter writer;
    private final ValueComparator order;
    private final Cell element = new Cell();

    public ArrayEditing(CallSite site) {
        SqlType type = site.resultType().element();
        if (type.kind() == TypeKind.ARRAY) {
            throw ArrayWriter.multidimensional();
        }
        elements = new ArrayReader(type);
        writer = new ArrayWriter(type);
        order = ValueComparator.of(type);
    }

    @Scalar(
            value = {
                "||(anycompatiblearray, anycompatiblearray) -> anycompatiblearray",
                "array_cat(anycompatiblearray, anycompatiblearray) -> anycompatiblearray"
            },
            acceptsNull = true,
            doc = "Joins two arrays; || also joins an array and an element.")
    public static void concatenate(Cell left, Cell right, Cell out) {
        if (left.isNull() || right.isNull()) {
            out.set(left.isNull() ? right : left);
        } else {
            out.startBytes().append(left.bytes()).append(right.bytes());
        }
    }

    @Scalar(
            value = {
                "||(anycompatiblearray, anycompatible) -> anycompatiblearray",
                "array_append(anycompatiblearray, anycompatible) -> anycompatiblearray"
            },
            acceptsNull = true,
            doc = "Adds an element at the end.")
    public void append(Cell array, Cell last, Bytes out) {
        if (!array.isNull()) {
            out.append(array.bytes());
        }
        writer.add(last, out);
    }

    @Scalar(
            value = {
                "||(anycompatible, anycompatiblearray) -> anycompatiblearray",
                "array_prepend(anycompatible, anycompatiblearray) -> anycompatiblearray"
            },
            acceptsNull = true,
            doc = "Adds an element at the start.")
    public void prepend(Cell first, Cell array, Bytes out) {
        writer.add(first, out);
        if (!array.isNull()) {
            out.append(array.bytes());
        }
    }

    @Scalar(
            value = "array_remove(anycompatiblearray, anycompatible) -> anycompatiblearray",
            acceptsNull = true,
            total = true,
            doc = "Leaves out the elements that equal a value, which may be null.")
    public void remove(Bytes array, Cell unwanted, Bytes out) {
        for (elements.reset(array); elements.hasNext(); ) {
            if (order.compare(elements.next(element), unwanted) != 0) {
                writer.add(element, out);
            }
        }
    }

    @Scalar(
            value = "array_replace(anycompatiblearray, anycompatible, anycompatible) -> anycompatiblearray",
            acceptsNull = true,
            doc = "Replaces the elements that equal the second argument, which may be null, with the third.")
    public void replace(Bytes array, Cell unwanted, Cell replacement, Bytes out) {
        for (elements.reset(array); elements.hasNext(); ) {
            writer.add(order.compare(elements.next(element), unwanted) == 0 ? replacement : element, out);
        }
    }

    @Scalar(value = "trim_array(anyarray, int4) -> anyarray", doc = "Leaves out the last so many elements.")
    public void trim(Bytes array, long count, Bytes out) {
        int size = elements.reset(array).size();
        if (count < 0 || count > size) {
            throw new SqlException(
                    SqlState.ARRAY_SUBSCRIPT_ERROR, "number of elements to trim must be between 0 and " + size);
        }
        out.append(array.array(), 0, elements.skip(size - count).position());
    }

    @Scalar(
            value = {"array_fill(anyelement, int4[]) -> anyarray", "array_fill(anyelement, int4[], int4[]) -> anyarray"
            },
            acceptsNull = true,
            doc = "An array of copies of a value, as many as the one element of the second argument says.")
    public void fill(Cell value, Cell[] dimensions, Bytes out) {
        long count = onlyElement(dimensions[0], 0);
        if (dimensions.length > 1 && onlyElement(dimensions[1], 1) != 1 && count > 0) {
            throw ArrayWriter.otherLowerBound();
        }
        if (count < 0 || count > Bytes.MAX_LENGTH) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "array size exceeds the maximum allowed (" + Bytes.MAX_LENGTH + ")");
        }
        for (long i = 0; i < count; i++) {
            writer.add(value, out);
        }
    }

    private long onlyElement(Cell array, long ifEmpty) {
        if (array.isNull()) {
            throw new SqlException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "dimension array or low bound array cannot be null");
        }
        if (!integers.reset(array.bytes()).hasNext()) {
            return ifEmpty;
        }
        if (integers.next(element).isNull()) {
            throw new SqlException(SqlState.NULL_VALUE_NOT_ALLOWED, "dimension values cannot be null");
        }
        if (integers.hasNext()) {
            throw ArrayWriter.multidimensional();
        }
        return element.getLong();
    }
}
