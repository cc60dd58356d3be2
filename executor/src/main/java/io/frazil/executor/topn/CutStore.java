package io.frazil.executor.topn;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.OrderedCursor;
import java.util.List;

/** Keeps the cuts of each partition that has rows, and works on those of one partition at a time. */
final class CutStore {
    private final Cut[] cuts;
    private final OrderedCursor stored;
    private final ByteReader nothing = new ByteReader();
    private final Bytes onlyEntry = new Bytes(0);
    private final Bytes scratch = new Bytes();

    /** The cuts are in the order of their limits. */
    CutStore(List<Cut> cuts, Upkeep upkeep) {
        this.cuts = cuts.toArray(Cut[]::new);
        stored = upkeep.newState().newCursor();
    }

    /** Turns to a partition, and returns whether it has had rows. */
    boolean load(Bytes partition) {
        boolean found = stored.open(partition).first();
        ByteReader in = found ? stored.value() : nothing;
        for (Cut cut : cuts) {
            cut.load(in);
        }
        return found;
    }

    /** Whether a change to this group can make no difference to any cut. */
    boolean isBeyondAll(Bytes group) {
        for (Cut cut : cuts) {
            if (!cut.isBeyond(group)) {
                return false;
            }
        }
        return true;
    }

    void save() {
        scratch.clear();
        for (Cut cut : cuts) {
            cut.save(scratch);
        }
        stored.put(onlyEntry, scratch);
    }

    void settleAndSave() {
        boolean empty = true;
        for (Cut cut : cuts) {
            cut.settle(scratch);
            empty &= cut.isEmpty();
        }
        if (!empty) {
            save();
        } else if (stored.first()) {
            stored.remove();
        }
    }
}
