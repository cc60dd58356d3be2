package io.frazil.log.spool;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/**
 * One record of a spool, whose bytes it borrows: a version, the number of rows, the epoch that it ends, the number of
 * columns, and then each column's length and values in row form.
 */
public final class Chunk {
    /** In place of an epoch, for a chunk that is not the last of its epoch. */
    static final long MID_EPOCH = -1;

    private static final int VERSION = 1;

    private final ByteReader noValues = new ByteReader();
    private ByteReader[] columns = {};
    private int rows;
    private long endedEpoch;

    static void write(int rows, long endedEpoch, Bytes[] columns, Bytes out) {
        out.appendByte(VERSION)
                .appendVarint(rows)
                .appendSignedVarint(endedEpoch)
                .appendVarint(columns.length);
        for (Bytes column : columns) {
            out.appendVarint(column.length()).append(column);
        }
    }

    Chunk read(ByteReader record) {
        if (record.readByte() != VERSION) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "this sink's spool needs a later version of Frazil");
        }
        rows = (int) record.readVarint();
        endedEpoch = record.readSignedVarint();
        int width = (int) record.readVarint();
        if (columns.length != width) {
            columns = new ByteReader[width];
            for (int i = 0; i < width; i++) {
                columns[i] = new ByteReader();
            }
        }
        for (ByteReader column : columns) {
            int length = (int) record.readVarint();
            column.reset(record.array(), record.skip(length), length);
        }
        return this;
    }

    public int rows() {
        return rows;
    }

    /** A column's values in row form, one for each row. They can be read once. A column added since reads as nulls. */
    public ByteReader column(int index) {
        return index < columns.length ? columns[index] : noValues;
    }

    long endedEpoch() {
        return endedEpoch;
    }
}
