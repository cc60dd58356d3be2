package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import org.jspecify.annotations.Nullable;

/**
 * SESSION. Rows are kept in order of time for each key, and the places where they changed are noted. When the epoch
 * ends, the sessions on both sides of each such place are measured, and the rows whose bounds differ are given anew.
 */
public final class SessionOperator implements Operator {
    private final Sessions node;
    private final Upkeep upkeep;
    private final KeyBatch keys;
    private final SessionRows rows;

    /** Each key that has changed, followed by the time of the change. */
    private final OrderedCursor changed;

    private final @Nullable SessionClosing closing;
    private final RowBuffer output;
    private final Bytes partition = new Bytes();
    private final Bytes key = new Bytes();

    /** The time up to which the sessions of {@link #partition} have been measured in this epoch. */
    private long settledUntil;

    public SessionOperator(Sessions node, ExpressionCompiler compiler, OperatorContext context) {
        this.node = node;
        upkeep = new Upkeep(context);
        keys = new KeyBatch(KeyEncoder.of(node.input().types(), node.keys()));
        rows = new SessionRows(upkeep.newState());
        changed = upkeep.newState().newCursor();
        output = new RowBuffer(context, node.types());
        Watermark watermark = node.watermark();
        closing = watermark == null
                ? null
                : new SessionClosing(node.gap(), rows, new Frontier(watermark, compiler, context), upkeep);
    }

    @Override
    public void accept(int input, Batch changes) {
        keys.fill(changes);
        Column times = changes.column(node.column());
        for (int row = 0; row < changes.size(); row++) {
            if (HopOperator.hasTime(times, row)) {
                rows.entry().open(keys, row);
                if (closing == null || !closing.refuses(changes, row, times.getLong(row))) {
                    store(changes, row, times.getLong(row));
                }
            } else {
                emitWithoutSession(changes, row);
            }
            upkeep.step();
        }
        output.flush();
    }

    private void store(Batch changes, int row, long time) {
        long weight = changes.weight(row);
        RowForm.write(changes, row, key.clear().appendOrderedLong(time));
        if (rows.entry().find(key) && rows.isEmitted()) {
            rows.emit(output, weight);
        }
        rows.entry().add(key, weight);
        changed.add(keys.get(row, key).appendOrderedLong(time), 1);
    }

    private void emitWithoutSession(Batch changes, int row) {
        for (int i = 0; i < output.batch().width(); i++) {
            output.batch().column(i).appendFrom(changes.column(i < changes.width() ? i : node.column()), row);
        }
        output.endRow(changes.weight(row));
    }

    @Override
    public void endEpoch() {
        settledUntil = Long.MIN_VALUE;
        while (changed.first()) {
            ByteReader place = changed.key();
            int length = place.remaining() - Long.BYTES;
            key.set(place.array(), place.skip(length), length);
            long time = place.readOrderedLong();
            changed.remove();
            if (!key.contentEquals(partition)) {
                partition.set(key);
                settledUntil = Long.MIN_VALUE;
            }
            settleAround(time);
            upkeep.step();
        }
        output.flush();
        if (closing != null) {
            closing.endEpoch();
        }
    }

    /** A row that came or went at this time affects only the sessions of its neighbors. */
    private void settleAround(long time) {
        if (time <= settledUntil) {
            return;
        }
        rows.entry().open(partition);
        if (rows.atOrBefore(time) && rows.time() > settledUntil && time - rows.time() < node.gap()) {
            settle();
        }
        if (time > settledUntil && rows.atOrAfter(time) && rows.time() - time < node.gap()) {
            settle();
        }
    }

    /** Brings up to date the session of the current row. */
    private void settle() {
        long start = rows.time();
        while (rows.entry().previous() && start - rows.time() < node.gap()) {
            start = rows.time();
            upkeep.step();
        }
        long last = start;
        for (boolean found = rows.atOrAfter(start);
                found && rows.time() - last < node.gap();
                found = rows.entry().next()) {
            last = rows.time();
            upkeep.step();
        }
        long end = HopOperator.after(last, node.gap());
        for (boolean found = rows.atOrAfter(start);
                found && rows.time() <= last;
                found = rows.entry().next()) {
            giveBounds(start, end);
            upkeep.step();
        }
        settledUntil = last;
        if (closing != null) {
            closing.noteEnd(partition, end);
        }
    }

    private void giveBounds(long start, long end) {
        if (rows.isEmitted()) {
            if (rows.start() == start && rows.end() == end) {
                return;
            }
            rows.emit(output, -rows.entry().count());
        }
        rows.setBounds(start, end);
        rows.emit(output, rows.entry().count());
    }
}
