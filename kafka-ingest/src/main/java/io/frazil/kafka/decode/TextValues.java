package io.frazil.kafka.decode;

import io.frazil.core.bytes.Bytes;

/** The stored form of a row whose values are PostgreSQL's text: for each, a number, and then the text if it has one. */
public final class TextValues {
    static final int NULL = 0;
    static final int UNCHANGED = 1;
    static final int MISSING = 2;

    /** The number of an empty text. That of another is greater by its length. */
    static final int EMPTY = 3;

    private TextValues() {}

    public static void append(Bytes text, Bytes row) {
        row.appendVarint(EMPTY + (long) text.length()).append(text);
    }

    public static void appendNull(Bytes row) {
        row.appendVarint(NULL);
    }

    /** Stands for the value that the stored row has. */
    public static void appendUnchanged(Bytes row) {
        row.appendVarint(UNCHANGED);
    }

    /** Stands for a column that the row does not have. */
    public static void appendMissing(Bytes row) {
        row.appendVarint(MISSING);
    }
}
