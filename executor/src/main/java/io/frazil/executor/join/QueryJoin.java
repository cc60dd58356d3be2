package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;
import static io.frazil.executor.join.JoinShape.RIGHT;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Join;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.ChunkSpool;
import io.frazil.executor.state.OrderedState;
import org.jspecify.annotations.Nullable;

/**
 * An ad-hoc query's join that looks at pairs. It keeps the right input, which ends first, and streams the left in order.
 * The right rows that an outer join finds unmatched come last.
 */
final class QueryJoin implements Operator {
    private final JoinShape shape;
    private final Residual residual;
    private final Upkeep upkeep;
    private final OrderedState state;
    private final ArrivingRow left;
    private final ArrivingRow right;
    private final StoredRow stored;
    private final JoinOutput output;

    /** The right input once more, if its unmatched rows are wanted, because a state cannot list its partitions. */
    private final @Nullable ChunkSpool rightRows;

    private final Batch reread;
    private final Bytes chunk = new Bytes();
    private final ByteReader chunkReader = new ByteReader();
    private int chunksReread;
    private boolean ended;

    QueryJoin(JoinShape shape, Residual residual, OperatorContext context) {
        this.shape = shape;
        this.residual = residual;
        upkeep = new Upkeep(context);
        state = upkeep.newState();
        reread = context.workspace().newBatch(shape.right().types());
        left = new ArrivingRow(shape.left(), reread);
        right = new ArrivingRow(shape.right(), reread);
        stored = new StoredRow(shape.right(), state, shape.right().countsMatches());
        output = new JoinOutput(shape, context);
        rightRows = shape.right().countsMatches() ? context.states().newSpool() : null;
    }

    @Override
    public void accept(int input, Batch changes) {
        if (input == RIGHT) {
            keep(changes);
        } else {
            probe(changes);
        }
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        ended = true;
    }

    @Override
    public boolean resume() {
        if (!ended || rightRows == null || (!chunkReader.hasRemaining() && chunksReread == rightRows.size())) {
            return false;
        }
        if (!chunkReader.hasRemaining()) {
            rightRows.read(chunksReread++, chunk, chunkReader);
        }
        reread.clear();
        RowForm.readChanges(chunkReader, reread);
        for (right.start(reread); right.next(); upkeep.step()) {
            long matches = right.canMatch() && stored.find(right) ? stored.matchCount() : 0;
            output.alone(RIGHT, right, matches, right.weight());
        }
        output.flush();
        return true;
    }

    private void keep(Batch rows) {
        right.start(rows);
        right.prefetch(state);
        while (right.next()) {
            if (right.canMatch()) {
                stored.add(right, 0);
            }
        }
        if (rightRows != null) {
            RowForm.writeChanges(rows, chunk.clear());
            rightRows.append(chunk);
        }
    }

    private void probe(Batch rows) {
        left.start(rows);
        left.prefetch(state);
        boolean everyMatch = shape.givesPairs() && shape.kind() != Join.Kind.SINGLE;
        while (left.next()) {
            long matches = 0;
            if (left.canMatch()) {
                matches = everyMatch ? emitPairs() : countMatches(shape.givesPairs() ? 2 : 1);
            }
            if (shape.kind() == Join.Kind.SINGLE && matches == 1) {
                emitPairs();
            } else if (shape.left().countsMatches()) {
                output.alone(LEFT, left, matches, left.weight());
            }
            upkeep.step();
        }
        output.flush();
    }

    /** Returns the number of matches. */
    private long emitPairs() {
        long matches = 0;
        for (boolean found = stored.firstCandidate(left, left); found; found = stored.nextCandidate()) {
            if (residual.holds(left, stored, 1)) {
                matches += stored.count();
                output.pair(left, stored, Math.multiplyExact(left.weight(), stored.count()));
                if (rightRows != null && stored.matchCount() == 0) {
                    stored.setMatchCount(1);
                }
            }
            upkeep.step();
        }
        return matches;
    }

    /** Counts matches until there are enough to decide what the row gives. */
    private long countMatches(int enough) {
        long matches = 0;
        for (boolean found = stored.firstCandidate(left, left); found; found = stored.nextCandidate()) {
            matches += residual.holds(left, stored, 1) ? stored.count() : 0;
            if (matches >= enough) {
                break;
            }
            upkeep.step();
        }
        return matches;
    }
}
