package io.frazil.iceberg.upsert;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;

/** A key that more than one row has. Its key form cannot be shown, so whoever catches this looks up its values. */
final class DuplicateKey extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final byte[] key;

    DuplicateKey(Bytes key) {
        super(new SqlException(SqlState.UNIQUE_VIOLATION, "the sink's primary_key is not unique"));
        this.key = key.toArray();
    }

    Bytes key() {
        return Bytes.copyOf(key);
    }
}
