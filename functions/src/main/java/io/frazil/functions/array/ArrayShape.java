package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Digits;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** The size and bounds of an array. An empty one has no dimension, so most of these are null for it. */
public final class ArrayShape {
    private final ArrayReader elements;

    public ArrayShape(CallSite site) {
        elements = new ArrayReader(site.argumentType(0).element());
    }

    @Scalar(value = "cardinality(anyarray) -> int4", total = true, doc = "The number of elements.")
    public long cardinality(Bytes array) {
        return elements.reset(array).size();
    }

    @Scalar(
            value = "array_length(anyarray, int4) -> int4",
            total = true,
            doc = "The length of a dimension; null for an empty array.")
    public void length(Bytes array, long dimension, Cell out) {
        give(array, dimension, cardinality(array), out);
    }

    @Scalar(value = "array_upper(anyarray, int4) -> int4", total = true, doc = "The last subscript of a dimension.")
    public void upper(Bytes array, long dimension, Cell out) {
        length(array, dimension, out);
    }

    @Scalar(value = "array_lower(anyarray, int4) -> int4", total = true, doc = "The first subscript of a dimension.")
    public static void lower(Bytes array, long dimension, Cell out) {
        give(array, dimension, 1, out);
    }

    @Scalar(value = "array_ndims(anyarray) -> int4", total = true, doc = "The number of dimensions.")
    public static void dimensionCount(Bytes array, Cell out) {
        give(array, 1, 1, out);
    }

    @Scalar(value = "array_dims(anyarray) -> text", total = true, doc = "The bounds, as in [1:3].")
    public void bounds(Bytes array, Cell out) {
        if (array.isEmpty()) {
            out.setNull();
        } else {
            Digits.append(cardinality(array), out.startBytes().appendUtf8("[1:"));
            out.bytes().appendByte(']');
        }
    }

    private static void give(Bytes array, long dimension, long answer, Cell out) {
        if (array.isEmpty() || dimension != 1) {
            out.setNull();
        } else {
            out.setLong(answer);
        }
    }
}
