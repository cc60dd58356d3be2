package io.frazil.kafka.format.json;

import io.frazil.core.type.SqlType;

/** Chooses how the JSON values at one place of a record are read. */
interface ValueReaders {
    ValueReader readerOf(SqlType type);

    /** Those for a member of an object at this place. */
    default ValueReaders ofMember(String name) {
        return this;
    }
}
