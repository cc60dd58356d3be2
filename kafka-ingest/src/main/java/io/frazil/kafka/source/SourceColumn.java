package io.frazil.kafka.source;

import io.frazil.core.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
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
        HEADER
    }

    /** A column that the statement declares. */
    public static SourceColumn declared(String name, SqlType type, boolean notNull) {
        return new SourceColumn(name, type, notNull, Part.FIELD, null);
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
