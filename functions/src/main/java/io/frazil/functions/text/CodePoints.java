package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Scalar;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Characters by their numbers, and Unicode's normal forms. */
public final class CodePoints {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(\\\\|u?\\p{XDigit}{4}|\\+\\p{XDigit}{6}|U\\p{XDigit}{8}|)");

    private CodePoints() {}

    @Scalar(value = "ascii(text) -> int4", total = true, doc = "The code point of the first character, or 0.")
    public static long firstCodePoint(Bytes text) {
        return text.isEmpty() ? 0 : Unit.codePointAt(text, 0);
    }

    @Scalar(value = "chr(int4) -> text", doc = "The character with a code point.")
    public static void character(long codePoint, Bytes out) {
        if (codePoint < 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "character number must be positive");
        }
        if (codePoint == 0) {
            throw new SqlException(SqlState.PROGRAM_LIMIT_EXCEEDED, "null character not permitted");
        }
        if (codePoint > Character.MAX_CODE_POINT || isSurrogate((int) codePoint)) {
            String fault = codePoint > Character.MAX_CODE_POINT ? "too large" : "not valid";
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "requested character " + fault + " for encoding: " + codePoint);
        }
        Utf8.append((int) codePoint, out);
    }

    @Scalar(
            value = "unistr(text) -> text",
            doc = "Replaces Unicode escapes, such as \\0041 and \\+01F600, by their characters.")
    public static void unescape(Bytes text, Bytes out) {
        String plain = ESCAPE.matcher(text.toString()).replaceAll(escape -> Matcher.quoteReplacement(meaning(escape)));
        if (plain.codePoints().anyMatch(CodePoints::isSurrogate)) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair");
        }
        out.appendUtf8(plain);
    }

    @Scalar(
            value = {"normalize(text) -> text", "normalize(text, text) -> text"},
            doc = "In the normal form NFC, or else NFD, NFKC or NFKD.")
    public static void normalize(Bytes text, Cell[] form, Bytes out) {
        out.appendUtf8(Normalizer.normalize(text.toString(), formOf(form)));
    }

    @Scalar(
            value = {"is_normalized(text) -> bool", "is_normalized(text, text) -> bool"},
            doc = "Whether normalize would change nothing.")
    public static boolean isNormalized(Bytes text, Cell[] form) {
        return Normalizer.isNormalized(text.toString(), formOf(form));
    }

    private static String meaning(MatchResult escape) {
        String body = escape.group(1);
        if (body.isEmpty()) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "invalid Unicode escape")
                    .withHint("Unicode escapes must be \\XXXX, \\+XXXXXX, \\uXXXX, or \\UXXXXXXXX.");
        }
        if (body.equals("\\")) {
            return body;
        }
        int codePoint = Integer.parseUnsignedInt(body.substring(body.length() % 2), 16);
        if (codePoint == 0 || !Character.isValidCodePoint(codePoint)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "invalid Unicode code point: %04X".formatted(codePoint));
        }
        return Character.toString(codePoint);
    }

    private static Normalizer.Form formOf(Cell[] optionalName) {
        String name = optionalName.length == 0 ? "NFC" : optionalName[0].bytes().toString();
        try {
            return Normalizer.Form.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "invalid normalization form: " + name, e);
        }
    }

    private static boolean isSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
