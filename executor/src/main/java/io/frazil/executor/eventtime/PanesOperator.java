package io.frazil.executor.eventtime;

import static io.frazil.executor.eventtime.PieceRouting.MOST_PIECES;
import static io.frazil.executor.eventtime.PieceRouting.SPARE;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.Watermark;
import io.frazil.core.value.Timestamps;
import io.frazil.executor.aggregate.Summaries;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.KeyNumbers;
import io.frazil.executor.state.OrderedCursor;
import java.math.BigInteger;

/**
 * Aggregates overlapping windows without putting a row into each. Time is cut into <em>panes</em> that no window's bound
 * falls within. A row is added to its pane alone, and a window's panes are merged once, when it closes.
 *
 * <p>An entry's partition is the keys, its key is a pane's start, and its value is the keys in row form and the saved
 * accumulators. Each key has a timer at the next window that holds any of its panes. The rows of an epoch are first
 * summed up in memory, as a <em>piece</em> for each pane and key.
 */
public final class PanesOperator implements Operator {
    private final Hop windows;
    private final long paneWidth;
    private final int[] keyColumns;
    private final KeyEncoder keys;
    private final Upkeep upkeep;
    private final OrderedCursor panes;
    private final Timers timers;
    private final Frontier frontier;
    private final Summaries summaries;
    /** The keys of each piece. */
    private final Batch pieceKeys;

    private final Batch lateRow;
    private final RowBuffer output;
    private final PieceRouting routing = new PieceRouting();
    private final Bytes partition = new Bytes();
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private KeyNumbers pieces = new KeyNumbers();

    public PanesOperator(Panes node, ExpressionCompiler compiler, OperatorContext context) {
        windows = node.windows();
        paneWidth = BigInteger.valueOf(windows.slide())
                .gcd(BigInteger.valueOf(windows.size()))
                .longValue();
        keyColumns = node.keys().stream().mapToInt(Integer::intValue).toArray();
        keys = KeyEncoder.of(windows.input().types(), node.keys());
        upkeep = new Upkeep(context);
        panes = upkeep.newState().newCursor();
        timers = new Timers(upkeep);
        frontier = new Frontier(node.watermark(), compiler, context);
        Aggregate aggregate = new Aggregate(windows.input(), node.keys(), node.calls(), true);
        summaries = new Summaries(aggregate, compiler.functions(), context);
        summaries.reset(SPARE);
        pieceKeys = context.workspace().newBatch(node.types().subList(0, keyColumns.length));
        lateRow = context.workspace().newBatch(windows.types());
        output = new RowBuffer(context, node.types());
    }

    @Override
    public void accept(int input, Batch changes) {
        routing.begin(changes);
        Column times = changes.column(windows.column());
        Batch keysOnly = changes.select(keyColumns);
        long firstOpen = frontier.value();
        // From here on, every window of a row is open.
        long timely = firstOpen == Watermark.NONE ? firstOpen : endOf(firstOpen - windows.slide());
        for (int row = 0; row < changes.size(); row++) {
            long time = times.getLong(row);
            boolean counts = !frontier.setAsideIfTimeless(changes, windows.column(), row)
                    && (time >= timely || setAsideClosedWindows(changes, row, time));
            routing.route(changes, row, counts ? pieceOf(changes, keysOnly, row, time) : SPARE);
        }
        routing.addTo(summaries, changes);
        if (pieces.size() >= MOST_PIECES) {
            storePieces();
        }
    }

    /** A window closes for all its keys at once. */
    @Override
    public boolean hasBurstDue() {
        return timers.first() < frontier.next();
    }

    @Override
    public void endEpoch() {
        storePieces();
        long firstOpen = frontier.advance();
        for (long start = timers.first(); start < firstOpen; start = timers.first()) {
            timers.takeDue(start, partition);
            close(start);
            upkeep.step();
        }
        output.flush();
    }

    /** Returns whether the row also has a window that is open. */
    private boolean setAsideClosedWindows(Batch changes, int row, long time) {
        for (long start = firstWindowOf(time); start <= time; start += windows.slide()) {
            if (start >= frontier.value()) {
                return true;
            }
            lateRow.clear();
            for (int column = 0; column < changes.width(); column++) {
                lateRow.column(column).appendFrom(changes.column(column), row);
            }
            appendBounds(start, lateRow, changes.width());
            lateRow.endRow(changes.weight(row));
            frontier.setAside(lateRow, 0);
        }
        return false;
    }

    private int pieceOf(Batch changes, Batch keysOnly, int row, long time) {
        long pane = Timestamps.isFinite(time) ? Watermark.floor(time, paneWidth, windows.offset()) : time;
        keys.write(changes, row, key.clear().appendLong(pane));
        int piece = pieces.numberOf(key) + 1;
        if (piece > pieceKeys.size()) {
            pieceKeys.appendRow(keysOnly, row, 1);
            summaries.reset(piece);
        }
        return piece;
    }

    private void storePieces() {
        if (pieces.size() > 0) {
            for (int piece = 1; piece <= pieces.size(); piece++) {
                store(piece);
                upkeep.step();
            }
            pieces = new KeyNumbers();
            pieceKeys.clear();
        }
    }

    private void store(int piece) {
        ByteReader pieceKey = pieces.key(piece - 1);
        long pane = pieceKey.readLong();
        panes.open(partition.set(pieceKey.array(), pieceKey.position(), pieceKey.remaining()));
        if (!panes.floor(key.clear().appendOrderedLong(pane))) {
            timers.set(Math.max(firstWindowOf(pane), frontier.value()), partition);
        } else if (storedPane() == pane) {
            summaries.merge(piece, storedSummary());
        }
        RowForm.write(pieceKeys, piece - 1, value.clear().appendInt(0));
        Bytes.putInt(value.array(), 0, value.length() - Integer.BYTES);
        panes.put(key, summaries.save(piece, value));
    }

    /** Gives the row of the key in {@link #partition}, and frees the panes that no later window has. */
    private void close(long start) {
        long end = Watermark.plus(start, windows.size());
        long nextStart = start + windows.slide();
        long earliestKept = Operator.NEVER;
        summaries.reset(SPARE);
        boolean found = panes.open(partition).first();
        ByteReader stored = panes.value();
        stored.skip(Integer.BYTES);
        for (int column = 0; column < keyColumns.length; column++) {
            RowForm.read(stored, output.batch().column(column));
        }
        for (; found; found = panes.next()) {
            long pane = storedPane();
            if (pane >= nextStart) {
                earliestKept = Math.min(earliestKept, pane);
            }
            if (pane >= end) {
                break;
            }
            summaries.merge(SPARE, storedSummary());
            if (pane < nextStart) {
                panes.remove();
            }
        }
        if (earliestKept != Operator.NEVER) {
            timers.set(Math.max(nextStart, firstWindowOf(earliestKept)), partition);
        }
        appendBounds(start, output.batch(), keyColumns.length);
        summaries.endRow(SPARE, output, 1);
    }

    private long firstWindowOf(long time) {
        return Timestamps.isFinite(time)
                ? Watermark.floor(Watermark.plus(time, -windows.size()), windows.slide(), windows.offset())
                        + windows.slide()
                : time;
    }

    private long endOf(long start) {
        return start == Timestamps.NEGATIVE_INFINITY ? start : HopOperator.after(start, windows.size());
    }

    private void appendBounds(long start, Batch target, int column) {
        target.column(column).appendLong(start < Timestamps.MIN ? Timestamps.NEGATIVE_INFINITY : start);
        target.column(column + 1).appendLong(endOf(start));
    }

    private long storedPane() {
        return panes.key().readOrderedLong();
    }

    private ByteReader storedSummary() {
        ByteReader stored = panes.value();
        stored.skip(stored.readInt());
        return stored;
    }
}
