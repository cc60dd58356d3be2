package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Characters;
import io.frazil.core.value.Utf8;

/** The character types. Spaces beyond a length limit are dropped, and anything else there is refused. */
record CharacterText(SqlType type) implements TextForm {
    @Override
    public void format(Cell value, Bytes out) {
        out.append(value.bytes());
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        int end = offset + length;
        int kept =
                type.hasPrecision() && length > type.precision() ? Utf8.skip(text, offset, end, type.precision()) : end;
        for (int at = kept; at < end; at++) {
            if (text[at] != ' ') {
                throw new SqlException(SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + type);
            }
        }
        Bytes stored = out.startBytes().append(text, offset, kept - offset);
        switch (type.kind()) {
            case BPCHAR -> Characters.pad(stored, type.precision());
            case NAME -> Characters.cutToName(stored);
            case CHAR -> Characters.cutToByte(stored);
            case VOID -> stored.clear();
            default -> {}
        }
    }
}
