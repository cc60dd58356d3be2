package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;

/** The most frequent of values that come in order. A group keeps the current run of equal values, and the longest. */
public final class Mode extends CompositeStore implements Accumulator {
    private static final int CURRENT = 0;
    private static final int LONGEST = 1;

    private final GroupWords lengths = keep(new GroupWords(2));
    private final GroupObjects<Buffer> current = keep(new GroupObjects<>(Buffer::new));
    private final GroupObjects<Buffer> longest = keep(new GroupObjects<>(Buffer::new));
    private final boolean word;
    private final ValueComparator order;
    private final ByteReader in = new ByteReader();
    private final Cell value = new Cell();
    private final Cell previous = new Cell();

    private Mode(CallSite site) {
        word = site.resultType().isWord();
        order = ValueComparator.of(site.resultType());
    }

    @Aggregation(
            value = "mode(anyelement) -> anyelement",
            retraction = Retraction.RECOMPUTED,
            withinGroup = true,
            doc = "The most frequent value; of several, the first in the order.")
    public static Accumulator mode(CallSite site) {
        return new Mode(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (arguments[0].get(row, value).isNull()) {
            return;
        }
        Bytes run = current.edit(group).bytes();
        RowForm.read(in.reset(run), word, previous);
        if (order.compare(value, previous) != 0) {
            RowForm.write(value, word, run.clear());
            lengths.set(group, CURRENT, 0);
        }
        lengths.add(group, CURRENT, weight);
        if (lengths.get(group, CURRENT) > lengths.get(group, LONGEST)) {
            lengths.set(group, LONGEST, lengths.get(group, CURRENT));
            longest.edit(group).bytes().set(run);
        }
    }

    @Override
    public void result(int group, Cell out) {
        Buffer best = longest.find(group);
        if (best == null) {
            out.setNull();
        } else {
            RowForm.read(in.reset(best.bytes()), word, out);
        }
    }
}
