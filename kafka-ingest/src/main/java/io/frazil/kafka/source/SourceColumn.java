package io.frazil.kafka.source;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
 * @param notNull is stored, but says nothing: constraints are in the relation's layout
 * @param header the name of the one header that the column holds, if it does
 */
public record SourceColumn(
        String name,
        SqlType type,
        boolean notNull,
        Part part,
        @Nullable String header) {
    /** The part of a record that fills a column. */
    public enum Part {
        /** A field of the record's decoded value. */
        FIELD,
        KEY,
        PARTITION,
        OFFSET,
        TIMESTAMP,
        /** The whole value. */
        PAYLOAD,
        HEADER,
        /** None: the column is computed from others, and only holds its place. */
        COMPUTED
    }

    /** A column that the statement declares. */
    public static SourceColumn declared(String name, SqlType type, boolean notNull) {
        return new SourceColumn(name, type, notNull, Part.FIELD, null);
    }

    static List<Field> fieldsAmong(List<SourceColumn> columns) {
        return columns.stream()
                .filter(column -> column.part == Part.FIELD)
                .map(column -> new Field(column.name, column.type))
                .toList();
    }

    public static SourceColumn computed(String name, SqlType type) {
        return new SourceColumn(name, type, false, Part.COMPUTED, null);
    }

    /**
     * The column of {@code INCLUDE part ['header'] [type] [AS alias]}, with null for what is left out.
     *
     * @param part key, partition, offset, timestamp, payload or header
     */
    public static SourceColumn included(
            String part, @Nullable String header, @Nullable SqlType type, @Nullable String alias) {
        return Includes.column(part, header, type, alias);
    }
}
