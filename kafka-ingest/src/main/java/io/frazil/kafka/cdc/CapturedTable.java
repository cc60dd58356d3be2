package io.frazil.kafka.cdc;

import io.frazil.core.form.Quotes;
import java.util.List;

/** A table of the origin, and the columns that are read from it. The names of the components are a file format. */
public record CapturedTable(long oid, String schema, String name, List<Column> columns) {
    /**
     * A column of the origin's.
     *
     * @param type its type there, when the table was copied
     * @param place the index of the column that it fills
     */
    public record Column(String name, String type, boolean isKey, int place) {}

    /** The name with its schema. */
    public String displayName() {
        return schema + "." + name;
    }

    String describe() {
        return "the origin's table " + displayName();
    }

    String quotedName() {
        return Quotes.identifier(schema) + "." + Quotes.identifier(name);
    }
}
