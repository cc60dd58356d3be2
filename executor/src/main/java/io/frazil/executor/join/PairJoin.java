package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;
import static io.frazil.executor.join.JoinShape.RIGHT;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Join;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.OrderedState;

/**
 * A view's join that looks at pairs: each change meets the other side's rows as they are, and then joins its own side's.
 *
 * <p>The output is always the sum of two terms over the current state: each matching pair, times both counts; and for
 * each row whose side counts matches, what it gives alone with its number of matches, times its count. A scalar
 * subquery's pairs count only while their left row has exactly one match. Both terms are defined for negative counts
 * too, so changes may come in any order.
 */
final class PairJoin implements Operator {
    private record Side(OrderedState state, ArrivingRow arriving, KeptRows stored, boolean countsMatches) {}

    private final Side[] sides;
    private final boolean single;
    private final boolean givesEveryPair;
    private final Residual residual;
    private final JoinOutput output;
    private final Upkeep upkeep;

    PairJoin(JoinShape shape, Residual residual, OperatorContext context) {
        this.residual = residual;
        upkeep = new Upkeep(context);
        sides = new Side[] {side(shape.left(), upkeep, context), side(shape.right(), upkeep, context)};
        single = shape.kind() == Join.Kind.SINGLE;
        givesEveryPair = shape.givesPairs() && !single;
        output = new JoinOutput(shape, context);
    }

    private static Side side(JoinShape.Side side, Upkeep upkeep, OperatorContext context) {
        OrderedState state = upkeep.newState();
        return new Side(
                state,
                new ArrivingRow(side, context.workspace().newBatch(side.types())),
                side.packed()
                        ? new PackedSide(side, state, upkeep, context.environment())
                        : new StoredRow(side, state, side.countsMatches()),
                side.countsMatches());
    }

    @Override
    public void accept(int input, Batch changes) {
        Side own = sides[input];
        ArrivingRow row = own.arriving;
        row.start(changes);
        row.prefetch(sides[LEFT].state);
        row.prefetch(sides[RIGHT].state);
        while (row.next()) {
            long matches = 0;
            if (row.canMatch()) {
                matches = meetOtherSide(input, row);
                own.stored.add(row, matches);
            }
            if (own.countsMatches) {
                output.alone(input, row, matches, row.weight());
            }
            if (single && input == LEFT && matches == 1) {
                emitPairs(row, row, row.weight());
            }
            upkeep.step();
        }
        output.flush();
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        for (Side side : sides) {
            side.stored.endEpoch();
        }
    }

    /** Returns the number of matches of one copy of the row. */
    private long meetOtherSide(int input, ArrivingRow row) {
        Side other = sides[1 - input];
        KeptRows candidate = other.stored;
        JoinRow left = input == LEFT ? row : candidate;
        JoinRow right = input == LEFT ? candidate : row;
        long matches = 0;
        for (boolean found = candidate.firstCandidate(row, row); found; found = candidate.nextCandidate()) {
            long count = candidate.count();
            long weight = Math.multiplyExact(count, row.weight());
            if (residual.holds(left, right, weight)) {
                matches += count;
                if (givesEveryPair) {
                    output.pair(left, right, weight);
                }
                if (other.countsMatches && candidate instanceof StoredRow matched) {
                    addMatches(1 - input, matched, row);
                }
            }
            upkeep.step();
        }
        return matches;
    }

    /** Counts a change, which is not yet in the state, among the matches of a row of the other side. */
    private void addMatches(int side, StoredRow matched, ArrivingRow change) {
        long count = matched.count();
        long before = matched.matchCount();
        long after = before + change.weight();
        matched.setMatchCount(after);
        output.rematched(side, matched, before, after, count);
        if (single && before == 1) {
            emitPairs(change, matched, -count);
        } else if (single && after == 1) {
            emitPairs(change, matched, count);
            output.pair(matched, change, count * change.weight());
        }
    }

    /** Emits the pairs of a left row with the stored right rows. Their errors have been reported already. */
    private void emitPairs(ArrivingRow keyed, JoinRow left, long weight) {
        KeptRows right = sides[RIGHT].stored;
        for (boolean found = right.firstCandidate(keyed, left); found; found = right.nextCandidate()) {
            if (residual.holds(left, right, 0)) {
                output.pair(left, right, weight * right.count());
            }
            upkeep.step();
        }
    }
}
