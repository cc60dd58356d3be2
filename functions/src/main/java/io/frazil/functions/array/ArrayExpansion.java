package io.frazil.functions.array;

import io.frazil.core.batch.RowForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** A row for each element of an array. */
public final class ArrayExpansion {
    private ArrayExpansion() {}

    @SetReturning(value = "unnest(anyarray) -> anyelement", doc = "The elements, in order.")
    public static SetIterator unnest(CallSite site) {
        return new Elements(new ArrayReader(site.argumentType(0).element()));
    }

    @SetReturning(
            value = {"generate_subscripts(anyarray, int4) -> int4", "generate_subscripts(anyarray, int4, bool) -> int4"
            },
            doc = "The subscripts of a dimension, in reverse if the third argument is true.")
    public static SetIterator subscripts(CallSite site) {
        return new Subscripts(new ArrayReader(site.argumentType(0).asArray().element()));
    }

    @SetReturning(
            value = {
                "_pg_expandarray(int2vector) -> struct<x int2, n int4>",
                "_pg_expandarray(oidvector) -> struct<x oid, n int4>",
                "_pg_expandarray(int2[]) -> struct<x int2, n int4>",
                "_pg_expandarray(int4[]) -> struct<x int4, n int4>",
                "_pg_expandarray(oid[]) -> struct<x oid, n int4>",
                "_pg_expandarray(text[]) -> struct<x text, n int4>"
            },
            doc = "The elements, numbered from 1. Clients know it as a function of information_schema.")
    public static SetIterator numbered(CallSite site) {
        return new Numbered(site.argumentType(0).asArray().element());
    }

    private static final class Numbered implements SetIterator {
        private final ArrayReader elements;
        private final boolean word;
        private final Cell field = new Cell();
        private int given;

        Numbered(SqlType element) {
            elements = new ArrayReader(element);
            word = element.isWord();
        }

        @Override
        public void start(Cell[] arguments) {
            elements.reset(arguments[0].bytes());
            given = 0;
        }

        @Override
        public boolean next(Cell out) {
            if (!elements.hasNext()) {
                return false;
            }
            RowForm.write(elements.next(field), word, out.startBytes());
            RowForm.write(field.setLong(++given), true, out.bytes());
            return true;
        }
    }

    private record Elements(ArrayReader elements) implements SetIterator {
        @Override
        public void start(Cell[] arguments) {
            elements.reset(arguments[0].bytes());
        }

        @Override
        public boolean next(Cell out) {
            boolean more = elements.hasNext();
            elements.next(out);
            return more;
        }
    }

    private static final class Subscripts implements SetIterator {
        private final ArrayReader elements;
        private int size;
        private int given;
        private boolean reverse;

        Subscripts(ArrayReader elements) {
            this.elements = elements;
        }

        @Override
        public void start(Cell[] arguments) {
            size = arguments[1].getLong() == 1
                    ? elements.reset(arguments[0].bytes()).size()
                    : 0;
            reverse = arguments.length > 2 && arguments[2].getBoolean();
            given = 0;
        }

        @Override
        public boolean next(Cell out) {
            if (given == size) {
                return false;
            }
            given++;
            out.setLong(reverse ? size + 1 - given : given);
            return true;
        }
    }
}
