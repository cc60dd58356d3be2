package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Lookup;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.operator.WaitingRows;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import java.util.Arrays;

/**
 * A view's lookup join. Left rows wait for the end of their epoch, and then meet the right side as it is. A change on
 * the right gives nothing.
 *
 * <p>If left rows can be retracted, each leaves a <em>receipt</em> of the right rows that it met, which a retraction
 * undoes. A receipt's partition is the join key. Its key is the left row's time, if it has one, the row, and a number
 * that counts up among equal rows. Its value is the right rows, each after its weight.
 */
final class LookupJoin implements Operator {
    private final Residual residual;
    private final boolean padded;
    private final boolean retracts;

    private final Upkeep upkeep;
    private final OrderedCursor receipts;
    private final KeyEncoder time;
    private final OrderedState rightState;
    private final ArrivingRow left;
    private final ArrivingRow right;
    private final StoredRow stored;
    private final WaitingRows waiting;
    private final Batch met;
    private final JoinOutput output;
    private final Bytes prefix = new Bytes();
    private final Bytes key = new Bytes();
    private final Bytes receipt = new Bytes();
    private final ByteReader reader = new ByteReader();

    LookupJoin(Lookup node, JoinShape shape, Residual residual, OperatorContext context) {
        this.residual = residual;
        padded = shape.kind().padsRight();
        retracts = !node.appendOnly();
        met = context.workspace().newBatch(shape.right().types());
        upkeep = new Upkeep(context);
        receipts = upkeep.newState().newCursor();
        time = KeyEncoder.of(shape.left().types(), node.order());
        rightState = upkeep.newState();
        Batch empty = context.workspace().newBatch(shape.left().types());
        left = new ArrivingRow(shape.left(), empty);
        right = new ArrivingRow(shape.right(), empty);
        stored = new StoredRow(shape.right(), rightState, false);
        waiting = new WaitingRows(empty, retracts, upkeep);
        output = new JoinOutput(shape, context);
    }

    @Override
    public void accept(int input, Batch changes) {
        if (input == LEFT) {
            waiting.add(changes);
            return;
        }
        right.start(changes);
        right.prefetch(rightState);
        while (right.next()) {
            if (right.canMatch()) {
                stored.add(right, 0);
            }
        }
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        waiting.drainTo(this::lookUp);
        output.flush();
    }

    private void lookUp(Batch changes) {
        left.start(changes);
        left.prefetch(rightState);
        for (int row = 0; left.next(); row++) {
            if (retracts) {
                left.writeRowForm(time.write(changes, row, prefix.clear()));
                left.open(receipts);
            }
            if (left.weight() > 0) {
                insert();
            } else {
                retract(-left.weight());
            }
            upkeep.step();
        }
    }

    private void insert() {
        receipt.clear();
        boolean matched = false;
        for (boolean found = left.canMatch() && stored.firstCandidate(left, left);
                found;
                found = stored.nextCandidate()) {
            matched |= pair(stored, Math.multiplyExact(left.weight(), stored.count()));
            if (retracts) {
                stored.writeRowForm(receipt.appendSignedVarint(stored.count()));
            }
            upkeep.step();
        }
        padUnless(matched, left.weight());
        if (retracts) {
            long number = findLatestReceipt() ? Bytes.longAt(key.array(), prefix.length()) + 1 : 0;
            receipts.add(key.set(prefix).appendLong(number), receipt, left.weight());
        }
    }

    private void retract(long copies) {
        for (long remaining = copies; remaining > 0 && findLatestReceipt(); ) {
            long taken = Math.min(remaining, receipts.count());
            ByteReader value = receipts.value();
            reader.reset(receipt.set(value.array(), value.position(), value.remaining()));
            receipts.setCount(receipts.count() - taken);
            remaining -= taken;
            boolean matched = false;
            while (reader.hasRemaining()) {
                met.clear();
                RowForm.readChanges(reader, met);
                for (right.start(met); right.next(); ) {
                    matched |= pair(right, -taken * right.weight());
                }
            }
            padUnless(matched, -taken);
        }
    }

    private boolean pair(JoinRow candidate, long weight) {
        boolean holds = residual.holds(left, candidate, weight);
        if (holds) {
            output.pair(left, candidate, weight);
        }
        return holds;
    }

    /** Moves to the left row's latest receipt, and leaves its key in {@link #key}. */
    private boolean findLatestReceipt() {
        int length = prefix.length();
        return receipts.floor(key.set(prefix).appendLong(-1))
                && receipts.key(key).length() == length + Long.BYTES
                && Arrays.equals(key.array(), 0, length, prefix.array(), 0, length);
    }

    private void padUnless(boolean matched, long weight) {
        if (padded && !matched) {
            output.alone(LEFT, left, 0, weight);
        }
    }
}
