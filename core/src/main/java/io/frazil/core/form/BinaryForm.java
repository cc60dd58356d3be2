package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;

/** PostgreSQL's binary send and receive for one type. An instance may hold scratch space, so it serves one thread. */
public interface BinaryForm {
    static BinaryForm of(SqlType type) {
        return BinaryForms.of(type);
    }

    /** Appends a value that is not null, without a length. */
    void send(Cell value, Bytes out);

    /** Reads a value that a client sent, and refuses one that is malformed or out of range. */
    void receive(byte[] source, int offset, int length, Cell out);
}
