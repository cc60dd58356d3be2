package io.frazil.functions.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Scalar;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.UnmappableCharacterException;
import java.util.HexFormat;
import java.util.Locale;

/** Text in other character sets, which have PostgreSQL's names. */
public final class CharacterSets {
    private static final HexFormat SHOWN_BYTES = HexFormat.ofDelimiter(" ").withPrefix("0x");

    private CharacterSets() {}

    @Scalar(
            value = "convert_to(text, text) -> bytea",
            doc = "The bytes of a text in a character set, such as UTF8, LATIN1 or WIN1252.")
    public static void convertTo(Bytes text, Bytes name, Bytes out) {
        Charset charset = charset(name, "destination");
        CharsetEncoder encoder = charset.newEncoder();
        String characters = text.toString();
        if (!encoder.canEncode(characters)) {
            String lacking = characters
                    .codePoints()
                    .mapToObj(Character::toString)
                    .filter(each -> !encoder.canEncode(each))
                    .findFirst()
                    .orElseThrow();
            throw noEquivalent(SHOWN_BYTES.formatHex(lacking.getBytes(UTF_8)), "UTF8", name.toString());
        }
        out.append(characters.getBytes(charset));
    }

    @Scalar(value = "convert_from(bytea, text) -> text", doc = "The inverse of convert_to.")
    public static void convertFrom(Bytes data, Bytes name, Bytes out) {
        Charset charset = charset(name, "source");
        if (charset.equals(UTF_8)) {
            out.append(data);
        } else {
            ByteBuffer source = ByteBuffer.wrap(data.array(), 0, data.length());
            try {
                out.appendUtf8(charset.newDecoder().decode(source).toString());
            } catch (CharacterCodingException e) {
                String shown = SHOWN_BYTES.formatHex(data.array(), source.position(), source.position() + 1);
                if (e instanceof UnmappableCharacterException) {
                    throw noEquivalent(shown, name.toString(), "UTF8");
                }
                throw new SqlException(
                        SqlState.CHARACTER_NOT_IN_REPERTOIRE,
                        "invalid byte sequence for encoding \"" + name + "\": " + shown,
                        e);
            }
        }
        Utf8.validate(out.array(), 0, out.length());
    }

    @Scalar(value = "convert(bytea, text, text) -> bytea", doc = "Converts bytes from one character set to another.")
    public static void convert(Bytes data, Bytes from, Bytes to, Bytes out) {
        Bytes text = new Bytes();
        convertFrom(data, from, text);
        convertTo(text, to, out);
    }

    private static SqlException noEquivalent(String bytes, String from, String to) {
        return new SqlException(
                SqlState.UNTRANSLATABLE_CHARACTER,
                "character with byte sequence %s in encoding \"%s\" has no equivalent in encoding \"%s\""
                        .formatted(bytes, from.toUpperCase(Locale.ROOT), to.toUpperCase(Locale.ROOT)));
    }

    private static Charset charset(Bytes name, String role) {
        String plain = name.toString().toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
        String javaName = switch (plain) {
            case "UTF8", "UNICODE", "SQLASCII" -> "UTF-8";
            case "LATIN1",
                    "LATIN2",
                    "LATIN3",
                    "LATIN4",
                    "LATIN5",
                    "LATIN9",
                    "GBK",
                    "GB18030",
                    "BIG5",
                    "SJIS",
                    "EUCJP",
                    "EUCKR" -> plain;
            case "KOI8R", "KOI8U" -> plain.replace("8", "8-");
            default -> {
                if (!plain.matches("ISO8859[1-9]|ISO88591[356]|WIN(DOWS)?125[0-8]")) {
                    throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, "invalid " + role + " encoding name \"" + name + "\"");
                }
                yield plain.replace("ISO8859", "ISO-8859-").replaceFirst("WIN(DOWS)?", "windows-");
            }
        };
        return Charset.forName(javaName);
    }
}
