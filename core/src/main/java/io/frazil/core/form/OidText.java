package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Digits;
import io.frazil.core.value.NamedOid;

/** An unsigned number of 32 bits. As in PostgreSQL, a negative one is read modulo 2^32. */
record OidText(SqlType type) implements TextForm {
    private static final long GREATEST = 0xffff_ffffL;

    @Override
    public void format(Cell value, Bytes out) {
        if (type.kind().isNamedOid()) {
            NamedOid.appendName(value.bytes(), out);
        } else {
            Digits.append(value.getLong(), out);
        }
    }

    /** Only the catalog can look a name up, so this reads numbers alone. */
    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        new IntegerText(type, Long.MIN_VALUE).parse(text, offset, length, out);
        long number = out.getLong();
        if (number < Integer.MIN_VALUE || number > GREATEST) {
            throw new SqlException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "value \"" + number + "\" is out of range for type " + type);
        }
        if (type.kind().isNamedOid()) {
            NamedOid.writeUnnamed(number & GREATEST, out.startBytes());
        } else {
            out.setLong(number & GREATEST);
        }
    }
}
