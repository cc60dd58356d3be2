package io.frazil.executor.eventtime;

import static io.frazil.executor.eventtime.PieceRouting.MOST_PIECES;
import static io.frazil.executor.eventtime.PieceRouting.SPARE;
import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.Watermark;
import io.frazil.executor.aggregate.Summaries;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;

/**
 * SESSION and the aggregate of each session in one, for rows that are never taken back. It keeps no rows: an entry's
 * partition is the keys, its key is a session's start, and its value is the end and the saved accumulators. Rows are
 * summed up in {@link SessionPieces}, and each piece then swallows the sessions that it overlaps.
 *
 * <p>Sessions close, and rows are late, as {@link SessionClosing} describes.
 */
public final class SessionSummaryOperator implements Operator {
    private final Sessions node;
    private final KeyEncoder keys;
    private final Upkeep upkeep;
    private final OrderedCursor sessions;
    /** Each key, at a time that is not after the end of its first session. */
    private final Timers timers;

    private final Frontier frontier;
    private final Summaries summaries;
    /** Rows behind the watermark that are not late. They wait, so that they cannot decide whether another row is. */
    private final Batch belated;

    private final RowBuffer output;
    private final PieceRouting routing = new PieceRouting();
    private final Bytes partition = new Bytes();
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private SessionPieces pieces;

    public SessionSummaryOperator(Sessions node, ExpressionCompiler compiler, OperatorContext context) {
        this.node = node;
        keys = KeyEncoder.of(node.input().types(), node.keys());
        upkeep = new Upkeep(context);
        sessions = upkeep.newState().newCursor();
        timers = new Timers(upkeep);
        frontier = new Frontier(requireNonNull(node.watermark()), compiler, context);
        Aggregate aggregate = new Aggregate(node.input(), node.keys(), requireNonNull(node.summary()), true);
        summaries = new Summaries(aggregate, compiler.functions(), context);
        summaries.reset(SPARE);
        belated = context.workspace().newBatch(node.input().types());
        output = new RowBuffer(context, node.types());
        pieces = new SessionPieces(node);
    }

    @Override
    public void accept(int input, Batch changes) {
        add(changes, true);
        if (pieces.count() >= MOST_PIECES) {
            storePieces();
        }
    }

    @Override
    public void endEpoch() {
        add(belated, false);
        belated.clear();
        storePieces();
        long watermark = frontier.advance();
        if (watermark != Watermark.NONE) {
            free(Watermark.plus(watermark, -node.gap()));
        }
    }

    private void add(Batch changes, boolean checksTimes) {
        routing.begin(changes);
        Column times = changes.column(node.column());
        for (int row = 0; row < changes.size(); row++) {
            keys.write(changes, row, partition.clear());
            boolean isBehind = checksTimes && frontier.isLate(times, row);
            routing.route(changes, row, isBehind ? SPARE : pieceOf(changes, row));
            if (isBehind && isLate(times.getLong(row))) {
                frontier.setAside(changes, row);
            } else if (isBehind) {
                belated.appendRow(changes, row, changes.weight(row));
            }
        }
        routing.addTo(summaries, changes);
    }

    private int pieceOf(Batch changes, int row) {
        int known = pieces.count();
        int piece = pieces.add(partition, changes, row);
        if (piece > known) {
            summaries.reset(piece);
        }
        return piece;
    }

    private boolean isLate(long time) {
        upkeep.step();
        sessions.open(partition);
        if (sessions.floor(keyOf(time)) && time < storedEnd()) {
            return storedEnd() <= frontier.value();
        }
        return HopOperator.after(time, node.gap()) <= frontier.value();
    }

    private void storePieces() {
        for (int piece = 1; piece <= pieces.count(); piece++) {
            store(piece);
            upkeep.step();
        }
        pieces = new SessionPieces(node);
        output.flush();
    }

    private void store(int piece) {
        ByteReader pieceKey = pieces.key(piece);
        sessions.open(partition.set(pieceKey.array(), pieceKey.position(), pieceKey.remaining()));
        long start = pieces.start(piece);
        long end = pieces.end(piece);
        boolean isNew = true;
        // Sessions do not overlap each other, so those that the piece overlaps are next to one another.
        boolean found = start == end ? sessions.find(keyOf(start)) : sessions.lower(keyOf(end));
        for (; found && SessionPieces.overlap(start, end, storedStart(), storedEnd()); found = sessions.previous()) {
            start = Math.min(start, storedStart());
            end = Math.max(end, storedEnd());
            summaries.reset(SPARE);
            summaries.merge(SPARE, storedSummary());
            emit(piece, storedStart(), storedEnd(), SPARE, -1);
            summaries.merge(piece, storedSummary());
            sessions.remove();
            isNew = false;
            upkeep.step();
        }
        sessions.put(keyOf(start), summaries.save(piece, value.clear().appendLong(end)));
        emit(piece, start, end, piece, 1);
        if (isNew && start < end) {
            timers.set(end, partition);
        }
    }

    private void emit(int piece, long start, long end, int group, long weight) {
        Batch batch = output.batch();
        ByteReader keyRow = pieces.keyRow(piece);
        int column = 0;
        while (keyRow.hasRemaining()) {
            RowForm.read(keyRow, batch.column(column++));
        }
        appendBound(start, batch.column(column));
        appendBound(end, batch.column(column + 1));
        summaries.endRow(group, output, weight);
    }

    private static void appendBound(long time, Column target) {
        if (time == SessionPieces.NO_TIME) {
            target.appendNull();
        } else {
            target.appendLong(time);
        }
    }

    private void free(long passed) {
        while (timers.takeDue(passed, partition)) {
            boolean found = sessions.open(partition).higher(keyOf(SessionPieces.NO_TIME));
            for (; found && storedEnd() <= passed; found = sessions.next()) {
                sessions.remove();
                upkeep.step();
            }
            if (found) {
                timers.set(storedEnd(), partition);
            }
            upkeep.step();
        }
    }

    private Bytes keyOf(long start) {
        return key.clear().appendOrderedLong(start);
    }

    private long storedStart() {
        return sessions.key().readOrderedLong();
    }

    private long storedEnd() {
        return sessions.value().readLong();
    }

    private ByteReader storedSummary() {
        ByteReader stored = sessions.value();
        stored.skip(Long.BYTES);
        return stored;
    }
}
