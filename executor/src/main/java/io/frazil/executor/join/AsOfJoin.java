package io.frazil.executor.join;

import static io.frazil.executor.join.JoinShape.LEFT;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import org.jspecify.annotations.Nullable;

/**
 * An ASOF join: each left row with the nearest right row that meets the range.
 *
 * <p>The right rows of a key divide its left rows into stretches, each matched with one right row. When a right row
 * comes or goes, only its own stretch changes hands, between it and the next right row beyond it. A right row is present
 * while its count is not zero, so changes may come in any order. An ad-hoc query keeps no left rows.
 */
final class AsOfJoin implements Operator {
    private final boolean adHoc;
    private final Residual residual;
    private final Upkeep upkeep;
    private final ArrivingRow left;
    private final ArrivingRow right;
    private final StoredRow storedLeft;
    private final StoredRow storedRight;
    private final JoinOutput output;
    private final boolean padded;

    /** Where the stretch of the next right row nearer to the left rows begins. */
    private final Bytes stretchEnd = new Bytes();

    AsOfJoin(JoinShape shape, Residual residual, OperatorContext context) {
        this.residual = residual;
        adHoc = context.isAdHoc();
        padded = shape.kind().padsRight();
        upkeep = new Upkeep(context);
        Batch empty = context.workspace().newBatch(shape.left().types());
        left = new ArrivingRow(shape.left(), empty);
        right = new ArrivingRow(shape.right(), empty);
        storedLeft = new StoredRow(shape.left(), upkeep.newState(), false);
        storedRight = new StoredRow(shape.right(), upkeep.newState(), false);
        output = new JoinOutput(shape, context);
    }

    @Override
    public void accept(int input, Batch changes) {
        ArrivingRow row = input == LEFT ? left : right;
        for (row.start(changes); row.next(); upkeep.step()) {
            if (input == LEFT) {
                changeLeft();
            } else if (row.canMatch()) {
                changeRight();
            }
        }
        output.flush();
        upkeep.check();
    }

    private void changeLeft() {
        boolean matched = left.canMatch() && storedRight.firstCandidate(left, left);
        emit(left, matched ? storedRight : null, left.weight());
        if (!adHoc && left.canMatch()) {
            storedLeft.add(left, 0);
        }
    }

    private void changeRight() {
        if (adHoc) {
            storedRight.add(right, 0);
        } else if (!storedRight.find(right)) {
            storedRight.add(right, 0);
            handOver(1);
        } else {
            if (storedRight.count() + right.weight() == 0) {
                handOver(-1);
            }
            storedRight.add(right, 0);
        }
    }

    /** Gives the stored right row its stretch, or takes it away if {@code sign} is negative. */
    private void handOver(int sign) {
        if (storedRight.previousCandidate()) {
            storedLeft.cut(storedRight.rangeKey(), stretchEnd);
        } else {
            storedLeft.cutOffAll(stretchEnd);
        }
        storedRight.find(right);
        JoinRow beyond = storedRight.nextCandidate() ? storedRight : null;
        for (boolean found = storedLeft.firstCandidate(right, right);
                found && !storedLeft.matches(stretchEnd);
                found = storedLeft.nextCandidate()) {
            emit(storedLeft, beyond, -sign * storedLeft.count());
            emit(storedLeft, right, sign * storedLeft.count());
            upkeep.step();
        }
    }

    private void emit(JoinRow leftRow, @Nullable JoinRow nearest, long weight) {
        if (nearest != null && residual.holds(leftRow, nearest, weight)) {
            output.pair(leftRow, nearest, weight);
        } else if (padded) {
            output.alone(LEFT, leftRow, 0, weight);
        }
    }
}
