package io.frazil.core.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What COPY FROM expects a client to send.
 *
 * @param matchesHeader whether the header must name the columns
 * @param forcedNull the columns, by index, in which the text for null means null even in quotes
 * @param forcedNotNull those in which it is ordinary text even without quotes
 */
public record CopyInput(
        String table,
        List<Field> columns,
        CopyFormat format,
        boolean matchesHeader,
        Set<Integer> forcedNull,
        Set<Integer> forcedNotNull,
        Charset encoding,
        ZoneId zone) {
    private static final Map<String, String> LATIN_PARTS =
            Map.of("1", "1", "2", "2", "3", "3", "4", "4", "5", "9", "7", "13", "9", "15", "10", "16");

    /** Checks the options of COPY FROM. FREEZE changes nothing: there is no vacuum for it to save. */
    public static CopyInput of(String table, List<Field> columns, Options options, ZoneId zone) {
        CopyFormat.require(
                options.text("force_quote").isEmpty(),
                SqlState.FEATURE_NOT_SUPPORTED,
                "COPY force quote only available using COPY TO");
        CopyFormat.require(
                CopyFormat.isBoolean(options.text("freeze").orElse("on")),
                SqlState.SYNTAX_ERROR,
                "freeze requires a Boolean value");
        Map<String, String> shared = new LinkedHashMap<>(options.values());
        shared.keySet().removeAll(CopyFormat.INPUT_OPTIONS);
        shared.remove("encoding");
        boolean matchesHeader = "match".equalsIgnoreCase(shared.get("header"));
        if (matchesHeader) {
            shared.put("header", "true");
        }
        CopyFormat format = CopyFormat.forOutput(new Options(shared), columns);
        return new CopyInput(
                table,
                columns,
                format,
                matchesHeader,
                forced("force_null", options, format, columns),
                forced("force_not_null", options, format, columns),
                options.text("encoding").map(CopyInput::charset).orElse(UTF_8),
                zone);
    }

    /** The types of the rows that are received: those of the columns, and then the number of the row's line. */
    public List<SqlType> receivedTypes() {
        return Stream.concat(Field.types(columns).stream(), Stream.of(SqlType.INT8))
                .toList();
    }

    /** Says where in the input an error arose, unless it already does. {@code within} follows the line's number. */
    public SqlException locate(SqlException error, long line, String within) {
        return error.parts().containsKey(SqlException.Part.CONTEXT)
                ? error
                : error.with(SqlException.Part.CONTEXT, "COPY " + table + ", line " + line + within);
    }

    private static Set<Integer> forced(String key, Options options, CopyFormat format, List<Field> columns) {
        CopyFormat.requireCsvFor(key, options, format.kind());
        return options.text(key)
                .map(names -> CopyFormat.indexes(names, columns))
                .orElse(Set.of());
    }

    /** Only encodings in which no character holds a byte that could be taken for a delimiter or a quote. */
    private static Charset charset(String name) {
        String plain = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
        String part = LATIN_PARTS.get(plain.replaceFirst("^LATIN", ""));
        if (plain.matches("UTF8|UNICODE|SQLASCII")) {
            return UTF_8;
        } else if (plain.startsWith("LATIN") && part != null) {
            return Charset.forName("ISO-8859-" + part);
        } else if (plain.matches("ISO8859([1-9]|13|15|16)")) {
            return Charset.forName(plain.replace("ISO8859", "ISO-8859-"));
        } else if (plain.matches("WIN(DOWS)?125[0-8]")) {
            return Charset.forName(plain.replaceFirst("\\D+", "windows-"));
        }
        throw SqlException.unsupported("COPY from encoding \"" + name + "\"")
                .withHint("COPY reads UTF8, LATIN1 and its kin, and WIN1250 to WIN1258.");
    }
}
