package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * A semi, anti, mark or threshold join without a residual.
 *
 * <p>Of the right side it keeps only how many rows have each join key and range value: without a range, one count for
 * each key. The most permissive value of a key decides for all its left rows, by making a {@linkplain StoredRow cut}
 * among them.
 *
 * <p>During an epoch, left rows are judged by the cut that their key had when it began. At its end each cut moves once,
 * and only the left rows between the old cut and the new are touched. So replacing a key's only right row, in whatever
 * order, costs no more than the difference that it makes.
 */
final class ExistenceJoin implements Operator {
    private final boolean adHoc;
    private final boolean leftMatchesUpwards;
    private final Upkeep upkeep;
    private final OrderedState leftState;
    private final OrderedState rightState;
    private final ArrivingRow left;
    private final ArrivingRow right;
    private final StoredRow storedLeft;
    private final OrderedCursor rightCounts;
    /** The cut at the start of the epoch, by join key, where it may have moved since. */
    private final OrderedCursor startingCuts;

    private final JoinOutput output;
    private final Bytes joinKey = new Bytes();
    private final Bytes extreme = new Bytes();
    private final Bytes oldCut = new Bytes();
    private final Bytes newCut = new Bytes();

    ExistenceJoin(JoinShape shape, OperatorContext context) {
        adHoc = context.isAdHoc();
        leftMatchesUpwards = shape.left().matchesUpwards();
        upkeep = new Upkeep(context);
        leftState = upkeep.newState();
        rightState = upkeep.newState();
        startingCuts = upkeep.newState().newCursor();
        Batch empty = context.workspace().newBatch(shape.right().types());
        left = new ArrivingRow(shape.left(), empty);
        right = new ArrivingRow(shape.right(), empty);
        storedLeft = new StoredRow(shape.left(), leftState, false);
        rightCounts = rightState.newCursor();
        output = new JoinOutput(shape, context);
    }

    @Override
    public void accept(int input, Batch changes) {
        ArrivingRow row = input == LEFT ? left : right;
        row.start(changes);
        row.prefetch(rightState);
        if (input == LEFT) {
            row.prefetch(leftState);
        }
        while (row.next()) {
            if (input == LEFT) {
                changeLeft();
            } else if (row.canMatch()) {
                changeRight();
            }
            upkeep.step();
        }
        output.flush();
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        for (boolean found = startingCuts.first(); found; found = startingCuts.next()) {
            readStartingCut();
            rightCounts.open(startingCuts.key(joinKey));
            startingCuts.remove();
            moveCut(oldCut, currentCut());
            upkeep.step();
        }
        output.flush();
    }

    private void changeLeft() {
        boolean matched = false;
        if (left.canMatch()) {
            left.open(rightCounts);
            boolean moving = !adHoc && startingCuts.find(left.joinKey(joinKey));
            matched = storedLeft.matches(left, moving ? readStartingCut() : currentCut());
            if (!adHoc) {
                storedLeft.add(left, 0);
            }
        }
        output.alone(LEFT, left, matched ? 1 : 0, left.weight());
    }

    private void changeRight() {
        long weight = right.weight();
        if (right.open(rightCounts).find(right.rangeKey()) && rightCounts.count() + weight != 0) {
            rightCounts.setCount(rightCounts.count() + weight);
            return;
        }
        if (!adHoc && !startingCuts.find(right.joinKey(joinKey))) {
            startingCuts.put(joinKey, currentCut());
        }
        rightCounts.add(right.rangeKey(), weight);
    }

    /** The cut for the key that {@link #rightCounts} is open at. */
    private Bytes currentCut() {
        boolean any = leftMatchesUpwards ? rightCounts.first() : rightCounts.last();
        return any ? storedLeft.cut(rightCounts.key(extreme), newCut) : storedLeft.cutOffAll(newCut);
    }

    private Bytes readStartingCut() {
        ByteReader cut = startingCuts.value();
        return oldCut.set(cut.array(), cut.position(), cut.remaining());
    }

    private void moveCut(Bytes from, Bytes to) {
        int order = to.compareContent(from);
        if (order == 0) {
            return;
        }
        int matches = (order < 0) == leftMatchesUpwards ? 1 : 0;
        Bytes low = order < 0 ? to : from;
        Bytes high = order < 0 ? from : to;
        for (boolean found = storedLeft.firstBetween(joinKey, low, high); found; found = storedLeft.nextBefore(high)) {
            output.rematched(LEFT, storedLeft, 1 - matches, matches, storedLeft.count());
            upkeep.step();
        }
    }
}
