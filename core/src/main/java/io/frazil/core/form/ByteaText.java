package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.util.HexFormat;

/** Binary strings: written in hexadecimal, and read from that or from text with octal escapes. */
final class ByteaText implements TextForm {
    private static final HexFormat HEX = HexFormat.of();

    static void appendHex(byte value, Bytes out) {
        out.appendByte(HEX.toHighHexDigit(value)).appendByte(HEX.toLowHexDigit(value));
    }

    @Override
    public void format(Cell value, Bytes out) {
        out.appendByte('\\').appendByte('x');
        for (int at = 0; at < value.bytes().length(); at++) {
            appendHex(value.bytes().byteAt(at), out);
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        if (length >= 2 && text[offset] == '\\' && text[offset + 1] == 'x') {
            parseHex(text, offset + 2, offset + length, out.startBytes());
        } else {
            parseEscaped(text, offset, offset + length, out.startBytes());
        }
    }

    private static void parseHex(byte[] text, int start, int end, Bytes out) {
        for (int at = Ascii.skipSpaces(text, start, end); at < end; at = Ascii.skipSpaces(text, at + 2, end)) {
            int high = hexDigit(text, at);
            if (at + 1 == end) {
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "invalid hexadecimal data: odd number of digits");
            }
            out.appendByte((high << 4) | hexDigit(text, at + 1));
        }
    }

    private static int hexDigit(byte[] text, int at) {
        if (!HexFormat.isHexDigit(text[at] & 0xff)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "invalid hexadecimal digit: \"" + Utf8.decode(text, at, Utf8.width(text[at])) + "\"");
        }
        return HexFormat.fromHexDigit(text[at]);
    }

    private static void parseEscaped(byte[] text, int start, int end, Bytes out) {
        int at = start;
        while (at < end) {
            if (text[at] != '\\') {
                out.appendByte(text[at++]);
            } else if (at + 1 < end && text[at + 1] == '\\') {
                out.appendByte('\\');
                at += 2;
            } else if (at + 3 < end
                    && isDigit(text[at + 1], 3)
                    && isDigit(text[at + 2], 7)
                    && isDigit(text[at + 3], 7)) {
                out.appendByte(((text[at + 1] & 7) << 6) | ((text[at + 2] & 7) << 3) | (text[at + 3] & 7));
                at += 4;
            } else {
                throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
            }
        }
    }

    private static boolean isDigit(byte character, int greatest) {
        return character >= '0' && character <= '0' + greatest;
    }
}
