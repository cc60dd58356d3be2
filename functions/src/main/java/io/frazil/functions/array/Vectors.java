package io.frazil.functions.array;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** The functions to which it matters that the subscripts of a vector start at 0. The others take it for an array. */
public final class Vectors {
    private final ArrayReader elements;
    private final Cell element = new Cell();

    public Vectors(CallSite site) {
        elements = new ArrayReader(site.argumentType(0).asArray().element());
    }

    @Scalar(
            value = {"array_lower(int2vector, int4) -> int4", "array_lower(oidvector, int4) -> int4"},
            total = true)
    public static void lower(Bytes vector, long dimension, Cell out) {
        give(dimension, 0, out);
    }

    @Scalar(
            value = {"array_upper(int2vector, int4) -> int4", "array_upper(oidvector, int4) -> int4"},
            total = true)
    public void upper(Bytes vector, long dimension, Cell out) {
        give(dimension, elements.reset(vector).size() - 1, out);
    }

    @Scalar(
            value = {"array_position(int2vector, int2) -> int4", "array_position(oidvector, oid) -> int4"},
            total = true)
    public void position(Bytes vector, long wanted, Cell out) {
        elements.reset(vector);
        out.setNull();
        for (int index = 0; out.isNull() && elements.hasNext(); index++) {
            if (elements.next(element).getLong() == wanted) {
                out.setLong(index);
            }
        }
    }

    @SetReturning({"generate_subscripts(int2vector, int4) -> int4", "generate_subscripts(oidvector, int4) -> int4"})
    public static SetIterator subscripts(CallSite site) {
        return new FromZero(ArrayExpansion.subscripts(site));
    }

    private static void give(long dimension, long answer, Cell out) {
        if (dimension == 1) {
            out.setLong(answer);
        } else {
            out.setNull();
        }
    }

    private record FromZero(SetIterator fromOne) implements SetIterator {
        @Override
        public void start(Cell[] arguments) {
            fromOne.start(arguments);
        }

        @Override
        public boolean next(Cell out) {
            if (!fromOne.next(out)) {
                return false;
            }
            out.setLong(out.getLong() - 1);
            return true;
        }
    }
}
