package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;

/**
 * An open piece of an expression. It is public only because generated classes extend it. They override the two loops
 * with copies, in which the JIT can inline {@link #evaluate}.
 */
public abstract class Evaluator {
    /** Never changed. */
    protected static final Cell NULL = new Cell();

    private static final int LARGE_COLUMN_BYTES = 4 << 20;

    /** The row that a loop is at, which after an exception is the one that failed. */
    protected int current;

    /** The value for a row. The caller leaves it unchanged, and may use it until the next row is evaluated. */
    public abstract Cell evaluate(Batch input, int row);

    /** Appends the values for a range of rows, but stops early once the column {@link #isLarge}. */
    public void project(Batch input, int from, int to, Column out) {
        for (int row = from; row < to && !isLarge(out); row++) {
            current = row;
            out.append(evaluate(input, row));
        }
    }

    /** Records for a range of rows whether the value is true. */
    public void test(Batch input, int from, int to, boolean[] passed) {
        for (int row = from; row < to; row++) {
            current = row;
            passed[row] = isTrue(evaluate(input, row));
        }
    }

    protected static boolean isLarge(Column column) {
        return column.dataLength() >= LARGE_COLUMN_BYTES;
    }

    protected static boolean isTrue(Cell value) {
        return !value.isNull() && value.getBoolean();
    }

    protected static boolean anyNull(Cell[] values) {
        for (Cell value : values) {
            if (value.isNull()) {
                return true;
            }
        }
        return false;
    }

    /** Puts the values of {@code operands} in {@code values}. */
    protected static void evaluateAll(Evaluator[] operands, Batch input, int row, Cell[] values) {
        for (int i = 0; i < operands.length; i++) {
            values[i] = operands[i].evaluate(input, row);
        }
    }

    protected static Cell store(Decimal value, Cell target) {
        value.write(target.startBytes());
        return target;
    }

    protected static Cell store(Interval value, Cell target) {
        value.write(target.startBytes());
        return target;
    }

    protected static int order(Bytes left, Bytes right) {
        return left.compareContent(right);
    }

    /** As {@link #order}, where only equality matters. */
    protected static int differ(Bytes left, Bytes right) {
        return left.contentEquals(right) ? 0 : 1;
    }
}
