package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.KeyEncoder;
import java.util.Arrays;

/**
 * The key values that each group shows, in row form.
 *
 * <p>Where equal keys can be spelled in several ways, like 1.0 and 1.00, a view counts the rows of each spelling and
 * shows the least by bytes that is present. An append-only DISTINCT may never retract, so it keeps the least of the
 * group's first epoch, whichever worker sent it first. Otherwise the first row's values stand.
 *
 * <p>Counted spellings are kept in order, each as its length, its bytes and its count.
 */
final class ShownKeys {
    private final int[] columns;
    private final boolean counted;
    private final boolean choosesOnce;
    private final ByteSlots slots = new ByteSlots();
    private final Bytes spelling = new Bytes();
    private final Bytes updated = new Bytes();

    ShownKeys(Aggregate node, boolean adHoc) {
        columns = node.keys().stream().mapToInt(Integer::intValue).toArray();
        boolean hasSpellings = !adHoc && !KeyEncoder.isExact(node.input().types(), node.keys());
        choosesOnce = hasSpellings && node.appendOnly() && node.calls().isEmpty();
        counted = hasSpellings && !choosesOnce;
    }

    boolean choosesOnce() {
        return choosesOnce;
    }

    /** Shows the spelling of a row that has been added, if it is the least so far. */
    void offer(int group, Batch changes, int row) {
        RowForm.write(changes, columns, row, spelling.clear());
        appendTo(group, updated.clear());
        if (spelling.compareContent(updated) < 0) {
            slots.set(group, spelling);
        }
    }

    ByteSlots slots() {
        return slots;
    }

    void add(int group, Batch changes, int row, long weight) {
        if (columns.length > 0 && (counted || slots.isEmpty(group))) {
            RowForm.write(changes, columns, row, spelling.clear());
            slots.set(group, counted ? withSpellingAdded(slots.get(group), weight) : spelling);
        }
    }

    /** Appends the key values of a group that has rows. */
    void appendTo(int group, Bytes out) {
        ByteReader in = slots.get(group);
        int length = counted ? (int) in.readVarint() : in.remaining();
        out.append(in.array(), in.position(), length);
    }

    private Bytes withSpellingAdded(ByteReader spellings, long weight) {
        updated.clear();
        long count = weight;
        while (spellings.hasRemaining()) {
            int entryStart = spellings.position();
            int length = (int) spellings.readVarint();
            int start = spellings.skip(length);
            long earlierCount = spellings.readSignedVarint();
            int order = Arrays.compareUnsigned(
                    spelling.array(), 0, spelling.length(), spellings.array(), start, start + length);
            if (order <= 0) {
                appendSpelling(order == 0 ? count + earlierCount : count);
                count = 0;
            }
            if (order != 0) {
                updated.append(spellings.array(), entryStart, spellings.position() - entryStart);
            }
        }
        appendSpelling(count);
        return updated;
    }

    private void appendSpelling(long count) {
        if (count != 0) {
            updated.appendVarint(spelling.length()).append(spelling).appendSignedVarint(count);
        }
    }
}
