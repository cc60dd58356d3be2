package io.frazil.pgwire;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.BinaryForm;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Utf8;
import java.time.ZoneId;

/** A parameter of a statement, with its type as the client and the session know it. */
record Parameter(int oid, SqlType type) {
    private static final int UNSPECIFIED = 0;

    /** The type that a client means by {@code oid}, which is UNKNOWN if it leaves the choice to the server. */
    static SqlType declaredType(int oid) {
        return oid == UNSPECIFIED
                ? SqlType.UNKNOWN
                : SqlType.fromOid(oid)
                        .orElseThrow(() -> SqlException.unsupported(
                                "a parameter of the type with OID " + Integer.toUnsignedString(oid)));
    }

    /** Reads a value that is not null. */
    Datum read(byte[] source, int offset, int length, boolean binary, ZoneId zone) {
        Cell value = new Cell();
        if (binary) {
            BinaryForm.of(type).receive(source, offset, length, value);
        } else {
            Utf8.validate(source, offset, length);
            TextForm.of(type, zone).parse(source, offset, length, value);
        }
        return Datum.of(type, value);
    }
}
