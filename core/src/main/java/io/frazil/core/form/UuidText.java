package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.util.HexFormat;

/** UUIDs. Input may be in braces, and may have a hyphen after any group of four digits. */
final class UuidText implements TextForm {
    static final int LENGTH = 16;

    @Override
    public void format(Cell value, Bytes out) {
        for (int i = 0; i < LENGTH; i++) {
            if (i == 4 || i == 6 || i == 8 || i == 10) {
                out.appendByte('-');
            }
            ByteaText.appendHex(value.bytes().byteAt(i), out);
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        int braces = length >= 2 && text[offset] == '{' && text[offset + length - 1] == '}' ? 1 : 0;
        int at = offset + braces;
        int end = offset + length - braces;
        Bytes bytes = out.startBytes();
        for (int i = 0; i < LENGTH; i++) {
            if (i > 0 && i % 2 == 0 && at < end && text[at] == '-') {
                at++;
            }
            if (end - at < 2 || !HexFormat.isHexDigit(text[at] & 0xff) || !HexFormat.isHexDigit(text[at + 1] & 0xff)) {
                break;
            }
            bytes.appendByte((HexFormat.fromHexDigit(text[at]) << 4) | HexFormat.fromHexDigit(text[at + 1]));
            at += 2;
        }
        if (bytes.length() < LENGTH || at < end) {
            throw Utf8.invalidSyntax("uuid", text, offset, length);
        }
    }
}
