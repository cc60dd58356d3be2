package io.frazil.executor.setop;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.SetOperation;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * A view's set operation.
 *
 * <p>A partition holds the rows that are equal: one entry that counts those of the right input, and one for each
 * spelling of the left input's, whose value is how many copies of it are in the output. Nearly always there is one
 * spelling. The copies are taken from the spellings in the order of their bytes, so they do not depend on history.
 */
final class ViewSetOperation implements Operator {
    private static final int RIGHT_ENTRY = 0;
    private static final int LEFT_ENTRY = 1;

    private final SetOperation node;
    private final KeyBatch keys;
    private final Upkeep upkeep;
    private final OrderedState state;
    private final OrderedCursor cursor;
    private final RowBuffer output;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();

    ViewSetOperation(SetOperation node, KeyBatch keys, OperatorContext context) {
        this.node = node;
        this.keys = keys;
        upkeep = new Upkeep(context);
        state = upkeep.newState();
        cursor = state.newCursor();
        output = new RowBuffer(context, node.types());
    }

    @Override
    public void accept(int input, Batch changes) {
        state.prefetch(keys.fill(changes));
        for (int row = 0; row < changes.size(); row++) {
            long weight = changes.weight(row);
            cursor.open(keys, row);
            if (input == SetOperations.LEFT) {
                RowForm.write(changes, row, key.clear().appendByte(LEFT_ENTRY));
                if (cursor.find(key) && cursor.count() + weight == 0) {
                    show(0);
                }
            } else {
                key.clear().appendByte(RIGHT_ENTRY);
            }
            cursor.add(key, weight);
            showCopies();
            upkeep.step();
        }
        output.flush();
        upkeep.check();
    }

    private void showCopies() {
        long left = 0;
        long right = 0;
        for (boolean found = cursor.first(); found; found = cursor.next()) {
            if (isLeftEntry()) {
                left += cursor.count();
            } else {
                right = cursor.count();
            }
        }
        long wanted = SetOperations.copies(node, left, right);
        for (boolean found = cursor.first(); found; found = cursor.next()) {
            if (isLeftEntry()) {
                long copies = Math.max(0, Math.min(wanted, cursor.count()));
                show(copies);
                wanted -= copies;
            }
        }
    }

    private boolean isLeftEntry() {
        return cursor.key().readByte() == LEFT_ENTRY;
    }

    /** Makes the output hold this many copies of the spelling at the cursor. */
    private void show(long copies) {
        ByteReader stored = cursor.value();
        long shown = stored.hasRemaining() ? stored.readVarint() : 0;
        if (copies != shown) {
            cursor.setValue(value.clear().appendVarint(copies));
            ByteReader row = cursor.key();
            row.skip(1);
            RowForm.read(row, output.batch());
            output.endRow(copies - shown);
        }
    }
}
