package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.Retraction;

/** Joins strings. Each but the first comes after the delimiter of its own row. */
public final class StringAggregate extends CompositeStore implements Accumulator {
    private final GroupObjects<Buffer> joined = keep(new GroupObjects<>(Buffer::new));

    private StringAggregate() {}

    @Aggregation(
            value = {"string_agg(text, text) -> text", "string_agg(bytea, bytea) -> bytea"},
            retraction = Retraction.RECOMPUTED,
            doc = "The values that are not null, joined by a delimiter.")
    public static Accumulator join() {
        return new StringAggregate();
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (arguments[0].isNull(row)) {
            return;
        }
        boolean first = joined.find(group) == null;
        Bytes text = joined.edit(group).bytes();
        for (long copy = 0; copy < weight; copy++) {
            if (copy > 0 || !first) {
                arguments[1].copyBytes(row, text);
            }
            arguments[0].copyBytes(row, text);
        }
    }

    @Override
    public void result(int group, Cell out) {
        Buffer text = joined.find(group);
        if (text == null) {
            out.setNull();
        } else {
            out.startBytes().append(text.bytes());
        }
    }
}
