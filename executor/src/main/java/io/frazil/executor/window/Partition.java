package io.frazil.executor.window;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Window;
import io.frazil.core.type.SqlType;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import java.util.ArrayList;
import java.util.List;

/** A window's state, and the cursors that work together on one changed partition at a time. */
final class Partition {
    private final List<SqlType> types;
    private final OperatorContext context;
    private final Upkeep upkeep;
    private final KeyEncoder partitionKeys;
    private final RowKey rowKey;
    private final OrderedState rows;
    /** In an ad-hoc query every row is a change, so this is {@link #rows}. */
    private final OrderedState changes;

    private final OrderedCursor arriving;
    private final OrderedCursor changedPartitions;
    private final WindowOutput output;
    private final List<OrderedCursor> cursors = new ArrayList<>();
    private final List<Sweep> sweeps = new ArrayList<>();
    private final Bytes key = new Bytes();
    private final Bytes lastNoted = new Bytes();
    private boolean anyNoted;

    Partition(Window node, List<Windows.SweepFactory> calls, OperatorContext context) {
        this.context = context;
        types = node.input().types();
        upkeep = new Upkeep(context);
        partitionKeys = KeyEncoder.of(types, node.partition());
        rowKey = new RowKey(KeyEncoder.ordering(types, node.order()), context.isAdHoc());
        rows = upkeep.newState();
        changes = context.isAdHoc() ? rows : upkeep.newState();
        arriving = changes.newCursor();
        changedPartitions = upkeep.newState().newCursor();
        output = new WindowOutput(node, context);
        for (Windows.SweepFactory call : calls) {
            sweeps.add(call.apply(this, new Slot(node, sweeps.size(), output, !context.isAdHoc())));
        }
    }

    /** The types of the input. */
    List<SqlType> types() {
        return types;
    }

    Environment environment() {
        return context.environment();
    }

    boolean isAdHoc() {
        return context.isAdHoc();
    }

    /** The key of the partition that is being swept. */
    Bytes key() {
        return key;
    }

    Upkeep upkeep() {
        return upkeep;
    }

    WindowOutput output() {
        return output;
    }

    /** A cursor over the current partition's rows. */
    RowCursor newRowCursor() {
        return new RowCursor(follow(rows), isAdHoc(), upkeep);
    }

    /** A cursor over the places at which the current partition has changed. Their counts are their weights. */
    RowCursor newChangeCursor() {
        return new RowCursor(follow(changes), isAdHoc(), upkeep);
    }

    /** A cursor over the current partition of a new state. */
    OrderedCursor newSideState() {
        return follow(upkeep.newState());
    }

    /** Records changes, to be dealt with when the epoch ends. */
    void note(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            partitionKeys.write(batch, row, key.clear());
            if (!anyNoted || !key.contentEquals(lastNoted)) {
                anyNoted = true;
                arriving.open(lastNoted.set(key));
                changedPartitions.add(key, 1);
            }
            if (isAdHoc()) {
                addCopies(rowKey.of(batch, row), batch.weight(row));
            } else {
                arriving.add(rowKey.of(batch, row), batch.weight(row));
            }
        }
        upkeep.check();
    }

    /** Turns every cursor to the next partition that has changed, in the order of their keys. */
    boolean openNextChanged() {
        anyNoted = false;
        if (!changedPartitions.first()) {
            return false;
        }
        changedPartitions.key(key);
        changedPartitions.remove();
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).open(key);
        }
        return true;
    }

    /** Brings the results up to date with the changes, which have been applied to the rows. */
    void recompute() {
        for (int i = 0; i < sweeps.size(); i++) {
            sweeps.get(i).run();
        }
    }

    private void addCopies(Bytes row, long copies) {
        for (long copy = 0; copy < copies; copy++) {
            arriving.add(RowKey.setCopy(row, copy), 1);
            upkeep.step();
        }
    }

    private OrderedCursor follow(OrderedState state) {
        OrderedCursor cursor = state.newCursor();
        cursors.add(cursor);
        return cursor;
    }
}
