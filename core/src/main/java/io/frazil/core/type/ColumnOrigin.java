package io.frazil.core.type;

/** The relation and the column number, as the system catalogs have them, that a result column shows unchanged. */
public record ColumnOrigin(long relation, int number) {
    /** That of a computed column. */
    public static final ColumnOrigin NONE = new ColumnOrigin(0, 0);
}
