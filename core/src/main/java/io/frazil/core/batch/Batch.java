package io.frazil.core.batch;

import io.frazil.core.type.SqlType;
import java.util.Arrays;
import java.util.List;

/**
 * Rows in columns, each row with a weight: how many copies it adds or, if negative, removes.
 *
 * <p>To add a row, append one value to every column and call {@link #endRow}. A producer hands its batch on when it
 * {@linkplain #isFull is full}, but consumers take batches of any size.
 */
public final class Batch {
    /** The number of rows at which a batch is full. */
    public static final int FULL_ROWS = 1024;

    private static final int FULL_BYTES = 1 << 20;

    private final Column[] columns;
    private final Column weights;

    private Batch(Column[] columns, Column weights) {
        this.columns = columns;
        this.weights = weights;
    }

    /** A batch over existing columns, which it shares with their owners. */
    public static Batch of(Column[] columns, Column weights) {
        return new Batch(columns, weights);
    }

    public int size() {
        return weights.size();
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public int width() {
        return columns.length;
    }

    public Column column(int index) {
        return columns[index];
    }

    public Column weights() {
        return weights;
    }

    public long weight(int row) {
        return weights.getLong(row);
    }

    /** The number of rows that the batch adds on balance. */
    public long totalWeight() {
        long total = 0;
        for (int row = 0; row < size(); row++) {
            total += weight(row);
        }
        return total;
    }

    public List<SqlType> types() {
        return Arrays.stream(columns).map(Column::type).toList();
    }

    /** The same rows with only the given columns, in that order. Nothing is copied. */
    public Batch select(int[] indexes) {
        Column[] selected = new Column[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            selected[i] = columns[indexes[i]];
        }
        return new Batch(selected, weights);
    }

    public void endRow(long weight) {
        weights.appendLong(weight);
    }

    /** Ends {@code count} rows, at least one, that each have the weight 1. */
    public void endRows(int count) {
        weights.appendCopies(1, count);
    }

    /** Drops the values appended since the last {@link #endRow}. */
    public void abandonRow() {
        for (Column column : columns) {
            column.truncate(size());
        }
    }

    /** Adds a row of a batch that has the same layout. */
    public void appendRow(Batch source, int row, long weight) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendFrom(source.columns[i], row);
        }
        endRow(weight);
    }

    /** Adds the rows from {@code from} up to {@code to} of a batch that has the same layout. */
    public void appendRange(Batch source, int from, int to) {
        if (from < to) {
            for (int i = 0; i < columns.length; i++) {
                columns[i].appendRange(source.columns[i], from, to);
            }
            weights.appendRange(source.weights, from, to);
        }
    }

    /** Adds the first {@code count} of some rows of a batch that has the same layout. */
    public void appendRows(Batch source, int[] rows, int count) {
        if (count > 0) {
            for (int i = 0; i < columns.length; i++) {
                columns[i].appendRows(source.columns[i], rows, count);
            }
            weights.appendRows(source.weights, rows, count);
        }
    }

    /** About how much memory the rows take. */
    public long bytes() {
        long bytes = (columns.length + 1L) * size() * Long.BYTES;
        for (Column column : columns) {
            bytes += column.dataLength();
        }
        return bytes;
    }

    public boolean isFull() {
        if (size() >= FULL_ROWS) {
            return true;
        }
        for (Column column : columns) {
            if (column.dataLength() >= FULL_BYTES) {
                return true;
            }
        }
        return false;
    }

    /** Hands the rows, if there are any, to {@code consumer}, and empties this batch. */
    public void drainTo(BatchConsumer consumer) {
        if (!isEmpty()) {
            consumer.accept(this);
            clear();
        }
    }

    public void clear() {
        weights.clear();
        for (Column column : columns) {
            column.clear();
        }
    }
}
