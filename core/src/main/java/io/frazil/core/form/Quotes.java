package io.frazil.core.form;

/** Writes names and strings into SQL text so that they stay names and strings. */
public final class Quotes {
    private Quotes() {}

    /** A name in double quotes. */
    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A name for a place that has no keywords, such as a setting's value: in double quotes unless it is a lower-case word. */
    public static String identifierUnlessPlain(String name) {
        return name.matches("[a-z_][a-z0-9_]*") ? name : identifier(name);
    }

    /** A standard string constant, in which a backslash means itself. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
