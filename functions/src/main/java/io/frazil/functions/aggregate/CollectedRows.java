package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;
import java.util.function.BiConsumer;

/** Keeps the arguments of every row, nulls too, end to end in row form. For one argument that already is an array. */
public final class CollectedRows extends CompositeStore implements Accumulator {
    private final GroupObjects<Buffer> rows = keep(new GroupObjects<>(Buffer::new));
    private final BiConsumer<Bytes, Bytes> finisher;

    /** The {@code finisher} is given the rows of a group that has some, and appends the result to its second argument. */
    public CollectedRows(BiConsumer<Bytes, Bytes> finisher) {
        this.finisher = finisher;
    }

    @Aggregation(
            value = {"array_agg(anynonarray) -> anyarray", "array_agg(anyarray) -> anyarray"},
            retraction = Retraction.RECOMPUTED,
            doc = "An array of the values, nulls included.")
    public static Accumulator array(CallSite site) {
        if (site.argumentType(0).kind() == TypeKind.ARRAY) {
            throw ArrayWriter.multidimensional();
        }
        return new CollectedRows((elements, out) -> out.append(elements));
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        Bytes kept = rows.edit(group).bytes();
        for (long copy = 0; copy < weight; copy++) {
            for (Column argument : arguments) {
                RowForm.write(argument, row, kept);
            }
        }
    }

    @Override
    public void result(int group, Cell out) {
        Buffer kept = rows.find(group);
        if (kept == null) {
            out.setNull();
        } else {
            finisher.accept(kept.bytes(), out.startBytes());
        }
    }
}
