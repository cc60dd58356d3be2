package io.frazil.sql.catalog;

import io.frazil.core.type.SqlType;

/**
 * What numbers the rows in a serial or identity column. CREATE SEQUENCE makes a relation whose only column has one.
 *
 * @param restart a number that is new each time the sequence starts again, so that a rollback can undo that
 */
public record Sequence(String name, Kind kind, long start, long increment, long restart) {
    /** The function that takes the next value, given a table's identifier and the index of a column. */
    public static final String NEXT_VALUE = "$nextval(int8,int8)";

    /** What a column's default calls in place of {@code nextval}. */
    public static final String NEXT_IN_DEFAULT = "$nextval(text)";

    /** How the column was declared. */
    public enum Kind {
        SERIAL,
        BY_DEFAULT,
        ALWAYS
    }

    /** The last value that a sequence of an integer type gives. */
    public static long greatest(SqlType type) {
        return type.equals(SqlType.INT2)
                ? Short.MAX_VALUE
                : type.equals(SqlType.INT4) ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    public Sequence restarted(long number) {
        return new Sequence(name, kind, start, increment, number);
    }
}
