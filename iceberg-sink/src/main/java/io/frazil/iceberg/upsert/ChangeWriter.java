package io.frazil.iceberg.upsert;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.log.spool.NetChanges;
import io.frazil.log.spool.Spool;
import io.frazil.log.spool.SpoolWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** Appends an upsert sink's changes to its spool. Serves one thread at a time. */
public final class ChangeWriter {
    private final PrimaryKey key;
    private final SpoolWriter writer;
    private final RowKeys keys;
    private final Cell[] insertion;
    private final Cell[] retraction;
    private final Cell[] keyValues;
    private final Cell tag = new Cell();
    private final Bytes encodedKey = new Bytes();

    /** Borrows {@code values}, in which the caller puts each row, fitted to the key's table. */
    public ChangeWriter(Spool spool, PrimaryKey key, Cell[] values) {
        this.key = key;
        writer = new SpoolWriter(
                spool,
                Stream.concat(Stream.of(SqlType.BYTEA), key.rowTypes().stream()).toList());
        keys = new RowKeys(key.types());
        keyValues = key.columns().stream().map(column -> values[column]).toArray(Cell[]::new);
        insertion = Stream.concat(Stream.of(tag), Arrays.stream(values)).toArray(Cell[]::new);
        retraction = new Cell[insertion.length];
        Arrays.fill(retraction, new Cell().setNull());
        retraction[0] = tag;
    }

    /** What {@link #add} needs of a row as the query gave it, in row form, before it is fitted. */
    public static long fingerprint(ByteReader row) {
        return ChangeTag.fingerprint(row);
    }

    /** Spools the present row once for each copy that comes or, if the weight is negative, goes. */
    public void add(long fingerprint, long weight) {
        ChangeTag.write(weight > 0, fingerprint, keys.of(keyValues), tag);
        for (long copy = Math.abs(weight); copy > 0; copy--) {
            writer.add(weight > 0 ? insertion : retraction);
        }
    }

    /** Adds the present row's weight to that of its key's values. */
    public void countKey(long weight, NetChanges counts) {
        encodedKey.clear();
        for (int i = 0; i < keyValues.length; i++) {
            RowForm.write(keyValues[i], key.type(i).isWord(), encodedKey);
        }
        counts.add(encodedKey, weight);
    }

    /** Refuses a key that {@link #countKey} has found in more than one row. */
    public void checkUnique(NetChanges counts) {
        counts.drainTo((values, rows) -> {
            if (rows > 1) {
                throw key.violation(column -> values);
            }
        });
    }

    /** Writes what is left of an epoch, and returns how many changes the epoch had. */
    public long endEpoch(long epoch) {
        return writer.endEpoch(epoch);
    }
}
