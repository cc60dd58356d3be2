package io.frazil.functions.binary;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.functions.Scalar;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Bytes and numbers written as text. */
public final class Encodings {
    private static final int BASE64_LINE = 76;
    private static final int BYTES_PER_BASE64_LINE = BASE64_LINE / 4 * 3;

    private final TextForm byteaForm = TextForm.of(SqlType.BYTEA, ZoneOffset.UTC);

    @Scalar(value = "encode(bytea, text) -> text", doc = "Bytes as text, in the format hex, base64 or escape.")
    public static void encode(Bytes data, Bytes format, Bytes out) {
        switch (format.toString().toLowerCase(Locale.ROOT)) {
            case "hex" -> out.appendUtf8(HexFormat.of().formatHex(data.array(), 0, data.length()));
            case "base64" -> encodeBase64(data, out);
            case "escape" -> encodeEscaped(data, out);
            default -> throw unrecognized(format);
        }
    }

    @Scalar(value = "decode(text, text) -> bytea", doc = "The inverse of encode.")
    public void decode(Bytes text, Bytes format, Cell out) {
        switch (format.toString().toLowerCase(Locale.ROOT)) {
            case "hex" -> parseBytea(Bytes.ofUtf8("\\x").append(text), out);
            case "base64" -> decodeBase64(text, out.startBytes());
            case "escape" -> decodeEscaped(text, out);
            default -> throw unrecognized(format);
        }
    }

    @Scalar(value = "to_hex(int4) -> text", total = true, doc = "A number in hexadecimal, as two's complement.")
    public static void int4ToHex(long value, Bytes out) {
        out.appendUtf8(Integer.toHexString((int) value));
    }

    @Scalar(value = "to_hex(int8) -> text", total = true)
    public static void int8ToHex(long value, Bytes out) {
        out.appendUtf8(Long.toHexString(value));
    }

    /** Every full line ends in a newline, the last too. */
    private static void encodeBase64(Bytes data, Bytes out) {
        out.append(Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encode(data.toArray()));
        if (!data.isEmpty() && data.length() % BYTES_PER_BASE64_LINE == 0) {
            out.appendByte('\n');
        }
    }

    private static void decodeBase64(Bytes text, Bytes out) {
        String digits = text.toString().replaceAll("[ \t\n\r]", "");
        String strays = digits.replaceAll("[A-Za-z0-9+/=]", "");
        if (!strays.isEmpty()) {
            String symbol = Character.toString(strays.codePointAt(0));
            throw invalid("invalid symbol \"" + symbol + "\" found while decoding base64 sequence");
        }
        if (digits.length() % 4 != 0) {
            throw invalid("invalid base64 end sequence")
                    .withHint("Input data is missing padding, is truncated, or is otherwise corrupted.");
        }
        try {
            out.append(Base64.getDecoder().decode(digits));
        } catch (IllegalArgumentException e) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "unexpected \"=\" while decoding base64 sequence", e);
        }
    }

    private static void encodeEscaped(Bytes data, Bytes out) {
        for (int i = 0; i < data.length(); i++) {
            int value = data.byteAt(i) & 0xff;
            if (value == 0 || value >= 0x80) {
                out.appendByte('\\')
                        .appendByte('0' + (value >> 6))
                        .appendByte('0' + ((value >> 3) & 7))
                        .appendByte('0' + (value & 7));
            } else {
                (value == '\\' ? out.appendByte(value) : out).appendByte(value);
            }
        }
    }

    private void decodeEscaped(Bytes text, Cell out) {
        if (text.length() >= 2 && text.byteAt(0) == '\\' && text.byteAt(1) == 'x') {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
        }
        parseBytea(text, out);
    }

    private void parseBytea(Bytes text, Cell out) {
        byteaForm.parse(text.array(), 0, text.length(), out);
    }

    private static SqlException unrecognized(Bytes format) {
        return invalid("unrecognized encoding: \"" + format + "\"");
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
