package io.frazil.kafka.source;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Picks;
import java.util.List;

/**
 * Some consecutive records of one partition, decoded. Of a source, each that is not malformed has a row; of a table,
 * each has a row for every {@link Change} that it makes.
 */
public interface DecodedBatch {
    /** What a record says of a column. Unless the value is given, the row has null in its place. */
    enum State {
        GIVEN,
        /** The record has no such field. */
        MISSING,
        /** The stored row has the value. */
        UNCHANGED,
        BAD
    }

    /**
     * The rows, of weight 1, that are neither left out nor have a bad value in a column of these {@link Picks}. The
     * batch may be empty, must not be changed, and is valid until the next call.
     *
     * @param picks in the order wanted: any that the reader was made for, or fields of columns that it was made for
     */
    Batch rows(int[] picks);

    /** In offset order: each malformed or rejected record, and each bad value in a column that the reader was made for. */
    List<BadRecord> badRecords();

    /** Every row, with all the definition's columns. Those that the reader was not made for are empty, and can be filled. */
    Batch all();

    long offset(int row);

    Change change(int row);

    State state(int row, int column);

    /** Whether a row has a bad value in any column. */
    boolean hasBadValue(int row);

    /**
     * Finds fault with one value of a row or, given {@link BadRecord#WHOLE_RECORD}, leaves the row out for all. The
     * reader must {@linkplain SourceReader#keepRecords keep its records}.
     */
    void reject(int row, int column, String reason);

    /** Makes one value of a row bad, without a report, as another that it follows from has one. */
    void spoil(int row, int column);

    /** Leaves a row out for all, without a report. */
    void leaveOut(int row);
}
