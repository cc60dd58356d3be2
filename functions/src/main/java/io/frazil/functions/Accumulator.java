package io.frazil.functions;

import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;

/**
 * The running state of one aggregate call for many groups, which are numbered densely from 0. Not thread-safe.
 *
 * <p>A weight is how many copies of a row are added; the aggregate's {@link Retraction} says whether it may be negative
 * and whether order matters. An invertible accumulator may be given a row's removal before the row, as long as both have
 * come when {@link #result} is called. Accumulators deal with null arguments themselves. FILTER and DISTINCT are the
 * operator's job.
 */
public interface Accumulator {
    /** Makes groups {@code 0 .. groupCount - 1} usable. New ones are empty. Growth is amortized. */
    void ensureCapacity(int groupCount);

    /** Adds one row of {@code arguments}, which has a column for each argument of the call. The weight is not 0. */
    void add(Column[] arguments, int row, int group, long weight);

    /** Adds rows {@code 0 .. rowCount - 1}. A row whose weight is 0 is left out, but still needs a usable group. */
    default void addAll(Column[] arguments, int[] groups, long[] weights, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            if (weights[row] != 0) {
                add(arguments, row, groups[row], weights[row]);
            }
        }
    }

    /**
     * Asked of an ordered-set aggregate when all the rows of a group have been added. If it says so, they are all added
     * again, which lets it do without keeping them.
     */
    default boolean startsAnotherPass(int group) {
        return false;
    }

    /**
     * Gives the aggregate of a group, which may be empty, and leaves its state as it is.
     *
     * @throws io.frazil.core.error.SqlException if the group has no result, as when a sum is out of range
     */
    void result(int group, Cell out);

    /** Empties a group. */
    void reset(int group);

    /** Appends the state of a group. Checkpoints keep these bytes, so every later version must be able to load them. */
    void save(int group, Bytes out);

    /** Replaces the state of a group, reading exactly what {@link #save} wrote. */
    void load(int group, ByteReader in);

    /**
     * Adds to a group all the rows of a group of another accumulator of the same call, reading exactly what its {@link
     * #save} wrote. Only an aggregate that {@linkplain Aggregation#merges says so} has this.
     */
    default void merge(int group, ByteReader in) {
        throw new UnsupportedOperationException();
    }

    /** About how much heap all groups take. Quick to ask. */
    long sizeInBytes();
}
