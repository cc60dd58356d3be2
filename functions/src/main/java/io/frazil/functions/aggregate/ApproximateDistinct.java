package io.frazil.functions.aggregate;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.value.Cell;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Aggregation;
import io.frazil.functions.CallSite;
import io.frazil.functions.Retraction;

/** Estimates the number of distinct values by a {@link CountingSketch} of their keys. */
public final class ApproximateDistinct extends CompositeStore implements Accumulator {
    private final GroupObjects<CountingSketch> sketches = keep(new GroupObjects<>(CountingSketch::new));
    private final KeyForm form;
    private final Bytes key = new Bytes();

    private ApproximateDistinct(CallSite site) {
        form = KeyForm.ascending(site.argumentType(0));
    }

    @Aggregation(
            value = "approx_count_distinct(any) -> int8",
            retraction = Retraction.INVERTIBLE,
            doc = "The number of distinct values that are not null, usually to within 1%.")
    public static Accumulator count(CallSite site) {
        return new ApproximateDistinct(site);
    }

    @Override
    public void add(Column[] arguments, int row, int group, long weight) {
        if (!arguments[0].isNull(row)) {
            form.write(arguments[0], row, key.clear());
            sketches.edit(group).add(hashOfKey(), weight);
        }
    }

    @Override
    public void result(int group, Cell out) {
        CountingSketch sketch = sketches.find(group);
        out.setLong(sketch == null ? 0 : sketch.estimate());
    }

    /** Saved sketches depend on this hash, so it must never change. It is SplitMix64's finalizer over each word. */
    private long hashOfKey() {
        int length = key.length();
        key.appendLong(0);
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash += Bytes.longAt(key.array(), at) + 0x9e3779b97f4a7c15L;
            hash = (hash ^ (hash >>> 30)) * 0xbf58476d1ce4e5b9L;
            hash = (hash ^ (hash >>> 27)) * 0x94d049bb133111ebL;
            hash ^= hash >>> 31;
        }
        return hash;
    }
}
