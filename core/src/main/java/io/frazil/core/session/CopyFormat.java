package io.frazil.core.session;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How COPY writes rows as bytes.
 *
 * @param quoted the columns whose values CSV always quotes, by index
 */
public record CopyFormat(
        Kind kind, byte delimiter, String nullText, boolean header, byte quote, byte escape, Set<Integer> quoted) {

    /** PostgreSQL's three formats. */
    public enum Kind {
        TEXT,
        CSV,
        BINARY
    }

    private static final List<String> OPTIONS =
            List.of("format", "delimiter", "null", "header", "quote", "escape", "force_quote", "encoding");
    static final List<String> INPUT_OPTIONS = List.of("force_not_null", "force_null", "freeze");

    /** What means something after a backslash in the text format, or may come to. */
    private static final String ESCAPE_LETTERS = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

    /** Checks the options of COPY TO for rows of these columns. */
    public static CopyFormat forOutput(Options options, List<Field> columns) {
        checkNames(options);
        Kind kind = kindOf(options);
        boolean header = header(options);
        if (kind == Kind.BINARY) {
            for (String key : List.of("delimiter", "null")) {
                require(
                        options.text(key).isEmpty(),
                        SqlState.SYNTAX_ERROR,
                        "cannot specify " + upper(key) + " in BINARY mode");
            }
            require(!header, SqlState.FEATURE_NOT_SUPPORTED, "cannot specify HEADER in BINARY mode");
        }
        for (String key : List.of("quote", "escape", "force_quote")) {
            requireCsvFor(key, options, kind);
        }
        byte quote = character(options, "quote", '"');
        CopyFormat format = new CopyFormat(
                kind,
                character(options, "delimiter", kind == Kind.CSV ? ',' : '\t'),
                options.text("null").orElse(kind == Kind.CSV ? "" : "\\N"),
                header,
                quote,
                character(options, "escape", quote),
                options.text("force_quote")
                        .map(names -> indexes(names, columns))
                        .orElse(Set.of()));
        format.checkUnambiguous();
        return format;
    }

    private static void checkNames(Options options) {
        for (String key : options.keys()) {
            require(
                    !INPUT_OPTIONS.contains(key),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "COPY " + key.replace('_', ' ') + " only available using COPY FROM");
            require(OPTIONS.contains(key), SqlState.SYNTAX_ERROR, "option \"" + key + "\" not recognized");
        }
        if (!options.text("encoding").orElse("UTF8").matches("(?i)utf-?8|unicode")) {
            throw SqlException.unsupported("COPY in another encoding than UTF8");
        }
    }

    private static Kind kindOf(Options options) {
        return options.choice("format", List.of("text", "csv", "binary"))
                .map(name -> Kind.valueOf(upper(name)))
                .orElse(Kind.TEXT);
    }

    private static boolean header(Options options) {
        String value = options.text("header").orElse("false");
        require(
                !value.equalsIgnoreCase("match"),
                SqlState.FEATURE_NOT_SUPPORTED,
                "cannot use \"match\" with HEADER in COPY TO");
        require(isBoolean(value), SqlState.SYNTAX_ERROR, "header requires a Boolean value or \"match\"");
        return value.matches("(?i)true|on|1");
    }

    private static byte character(Options options, String key, int otherwise) {
        Bytes given = Bytes.ofUtf8(options.text(key).orElse(Character.toString(otherwise)));
        require(
                given.length() == 1,
                SqlState.FEATURE_NOT_SUPPORTED,
                "COPY " + key + " must be a single one-byte character");
        return given.byteAt(0);
    }

    static Set<Integer> indexes(String list, List<Field> columns) {
        List<String> names = columns.stream().map(Field::name).toList();
        List<String> wanted = list.equals("*") ? names : List.of(list.split(",", -1));
        for (String name : wanted) {
            require(names.contains(name), SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
        }
        return IntStream.range(0, names.size())
                .filter(column -> wanted.contains(names.get(column)))
                .boxed()
                .collect(toSet());
    }

    private void checkUnambiguous() {
        SqlState invalid = SqlState.INVALID_PARAMETER_VALUE;
        require(delimiter != '\n' && delimiter != '\r', invalid, "COPY delimiter cannot be newline or carriage return");
        require(
                nullText.indexOf('\n') < 0 && nullText.indexOf('\r') < 0,
                invalid,
                "COPY null representation cannot use newline or carriage return");
        require(
                kind == Kind.CSV || ESCAPE_LETTERS.indexOf(delimiter) < 0,
                invalid,
                "COPY delimiter cannot be \"" + (char) delimiter + "\"");
        require(kind != Kind.CSV || delimiter != quote, invalid, "COPY delimiter and quote must be different");
        require(
                nullText.indexOf(delimiter) < 0,
                SqlState.FEATURE_NOT_SUPPORTED,
                "COPY delimiter must not appear in the NULL specification");
        require(
                kind != Kind.CSV || nullText.indexOf(quote) < 0,
                SqlState.FEATURE_NOT_SUPPORTED,
                "CSV quote character must not appear in the NULL specification");
    }

    static void requireCsvFor(String key, Options options, Kind kind) {
        require(
                kind == Kind.CSV || options.text(key).isEmpty(),
                SqlState.FEATURE_NOT_SUPPORTED,
                "COPY " + key.replace('_', ' ') + " available only in CSV mode");
    }

    static boolean isBoolean(String value) {
        return value.matches("(?i)true|on|1|false|off|0");
    }

    static void require(boolean holds, SqlState state, String message) {
        if (!holds) {
            throw new SqlException(state, message);
        }
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
