package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.functions.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads names as they are written in SQL. */
public final class Identifiers {
    private static final Pattern PART =
            Pattern.compile("\\s*+(?:\"((?:[^\"]|\"\")++)\"|([A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+))\\s*+");

    private Identifiers() {}

    /** The parts of a dotted name, unquoted and folded; none if it is malformed or, being {@code strict}, has a tail. */
    public static List<String> split(String name, boolean strict) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(name);
        for (int at = 0; part.region(at, name.length()).lookingAt(); at = part.end() + 1) {
            String quoted = part.group(1);
            parts.add(quoted != null ? quoted.replace("\"\"", "\"") : foldAscii(part.group(2)));
            if (part.end() == name.length()) {
                return parts;
            }
            if (name.charAt(part.end()) != '.') {
                return strict ? List.of() : parts;
            }
        }
        return List.of();
    }

    @Scalar(
            value = {"parse_ident(text) -> text[]", "parse_ident(text, bool) -> text[]"},
            doc = "The parts of a qualified name. If the second argument is false, what follows the name is ignored.")
    public static void parse(Bytes name, Cell[] strict, Bytes out) {
        List<String> parts = split(name.toString(), strict.length == 0 || strict[0].getBoolean());
        if (parts.isEmpty()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "string is not a valid identifier: \"" + name + "\"");
        }
        ArrayWriter elements = new ArrayWriter(SqlType.TEXT);
        for (String part : parts) {
            Bytes text = Bytes.ofUtf8(part);
            elements.addBytes(text.array(), 0, text.length(), out);
        }
    }

    private static String foldAscii(String word) {
        StringBuilder folded = new StringBuilder(word.length());
        word.chars().forEach(next -> folded.append((char) (next < 0x80 ? Character.toLowerCase(next) : next)));
        return folded.toString();
    }
}
