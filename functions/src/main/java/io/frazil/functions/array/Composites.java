package io.frazil.functions.array;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;
import java.util.List;

/** The syntax that puts arrays and structs together and takes them apart. */
public final class Composites {
    private final List<SqlType> argumentTypes;
    private final boolean wordResult;
    private final ByteReader in = new ByteReader();

    public Composites(CallSite site) {
        argumentTypes = site.argumentTypes();
        wordResult = site.resultType().isWord();
    }

    @Scalar(
            value = {"$row(variadic any) -> any", "$array(variadic anyelement) -> anyarray"},
            acceptsNull = true,
            total = true)
    public void construct(Cell[] members, Bytes out) {
        for (int i = 0; i < members.length; i++) {
            RowForm.write(members[i], argumentTypes.get(i).isWord(), out);
        }
    }

    @Scalar(value = "$field(record, int4) -> any", total = true)
    public void member(Bytes composite, long index, Cell out) {
        skip(composite, index);
        RowForm.read(in, wordResult, out);
    }

    @Scalar(value = "$subscript(anyarray, int4) -> anyelement", total = true)
    public void subscript(Bytes array, long subscript, Cell out) {
        if (subscript < 1) {
            out.setNull();
        } else {
            member(array, subscript - 1, out);
        }
    }

    @Scalar(value = "$slice(anyarray, int4, int4) -> anyarray", total = true)
    public void slice(Bytes array, long from, long to, Bytes out) {
        int start = skip(array, from - 1);
        out.append(array.array(), start, Math.max(0, skip(array, to) - start));
    }

    /** Moves past the first {@code count} members, or all if there are fewer, and returns the offset reached. */
    private int skip(Bytes composite, long count) {
        in.reset(composite);
        for (long i = 0; i < count && in.hasRemaining(); i++) {
            RowForm.skip(in);
        }
        return in.position();
    }
}
