package io.frazil.pgwire;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.BinaryForm;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Utf8;
import java.time.ZoneId;
import java.util.Map;

/**
 * A parameter of a statement.
 *
 * @param oid the type as the client knows it, which may be one that Frazil lacks
 * @param type the type that the session knows, which is then the nearest one
 */
record Parameter(int oid, SqlType type) {
    private static final int UNSPECIFIED = 0;
    private static final int OID = 26;
    private static final int BPCHAR = 1042;
    private static final Map<Integer, SqlType> NEAREST_TYPES = Map.ofEntries(
            Map.entry(18, SqlType.TEXT), // "char"
            Map.entry(19, SqlType.TEXT), // name
            Map.entry(OID, SqlType.INT8),
            Map.entry(114, SqlType.JSONB), // json
            Map.entry(BPCHAR, SqlType.TEXT),
            Map.entry(199, SqlType.arrayOf(SqlType.JSONB)), // json[]
            Map.entry(1003, SqlType.arrayOf(SqlType.TEXT)), // name[]
            Map.entry(1028, SqlType.arrayOf(SqlType.INT8))); // oid[]

    /** The type that a client means by {@code oid}, which is UNKNOWN if it leaves the choice to the server. */
    static SqlType declaredType(int oid) {
        if (oid == UNSPECIFIED) {
            return SqlType.UNKNOWN;
        }
        SqlType nearest = NEAREST_TYPES.get(oid);
        return nearest != null
                ? nearest
                : SqlType.fromOid(oid)
                        .orElseThrow(() -> SqlException.unsupported(
                                "a parameter of the type with OID " + Integer.toUnsignedString(oid)));
    }

    /** Reads a value that is not null. */
    Datum read(byte[] source, int offset, int length, boolean binary, ZoneId zone) {
        Cell value = new Cell();
        if (!binary) {
            readText(source, offset, length, zone, value);
        } else if (oid == type.oid()) {
            BinaryForm.of(type).receive(source, offset, length, value);
        } else if (oid == OID) {
            if (length != Integer.BYTES) {
                throw new SqlException(SqlState.INVALID_BINARY_REPRESENTATION, "incorrect binary data format for oid");
            }
            value.setLong(Integer.toUnsignedLong(Bytes.intAt(source, offset)));
        } else if (type.kind() == TypeKind.ARRAY) {
            throw SqlException.unsupported("the binary format of the type with OID " + oid);
        } else {
            readText(source, offset, length, zone, value); // the other types' binary format is their text
        }
        return Datum.of(type, value);
    }

    private void readText(byte[] source, int offset, int length, ZoneId zone, Cell value) {
        Utf8.validate(source, offset, length);
        int significant = length;
        while (oid == BPCHAR && significant > 0 && source[offset + significant - 1] == ' ') {
            significant--;
        }
        TextForm.of(type, zone).parse(source, offset, significant, value);
    }
}
