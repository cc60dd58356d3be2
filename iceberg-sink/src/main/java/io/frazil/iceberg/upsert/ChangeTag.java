package io.frazil.iceberg.upsert;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.log.spool.ByteDictionary;

/**
 * The first column of an upsert sink's spool, as a reusable reader. A tag is a byte that says whether the row is inserted
 * or retracted, a fingerprint of the row, and its key. The sink's own columns follow it, and are null in a retraction.
 *
 * <p>The fingerprint only tells apart the rows of one key: the one that a retraction means from the one that succeeds it.
 */
final class ChangeTag {
    private static final int RETRACTS = 0;
    private static final int INSERTS = 1;
    private static final int KEY_OFFSET = 1 + Long.BYTES;

    private final Cell stored = new Cell();
    private final Bytes key = new Bytes();

    /** Of a row in row form. Nulls at its end do not count, because columns can be added. */
    static long fingerprint(ByteReader row) {
        int length = row.remaining();
        while (length > 0 && row.array()[row.position() + length - 1] == 0) {
            length--;
        }
        return ByteDictionary.hash(row.array(), row.position(), length);
    }

    static void write(boolean inserts, long fingerprint, Bytes key, Cell target) {
        target.startBytes()
                .appendByte(inserts ? INSERTS : RETRACTS)
                .appendLong(fingerprint)
                .append(key);
    }

    /** Becomes the next tag of a chunk. */
    ChangeTag read(ByteReader tags) {
        RowForm.read(tags, false, stored);
        return this;
    }

    boolean inserts() {
        return stored.bytes().byteAt(0) == INSERTS;
    }

    long rowFingerprint() {
        return Bytes.longAt(stored.bytes().array(), 1);
    }

    /** Valid until the next tag is read. */
    Bytes key() {
        return key.set(stored.bytes().array(), KEY_OFFSET, stored.bytes().length() - KEY_OFFSET);
    }
}
