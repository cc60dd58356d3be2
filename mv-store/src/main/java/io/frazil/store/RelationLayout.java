package io.frazil.store;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.util.List;

/**
 * How the rows of a table or view are stored.
 *
 * @param added what the last columns hold in the rows that were stored before they were added
 */
public record RelationLayout(Kind kind, List<SqlType> types, List<Integer> key, List<Datum> added) {
    /** What a row is stored under. */
    public enum Kind {
        /** The key form of its key columns. The value is the row. */
        KEYED,
        /** A rising number, for a relation that never loses a row. The value is the row's weight, then the row. */
        APPENDED,
        /** The row itself. The value is the number of its copies. */
        COUNTED
    }

    public static RelationLayout keyed(List<SqlType> types, List<Integer> key) {
        return new RelationLayout(Kind.KEYED, types, key, List.of());
    }

    public static RelationLayout unkeyed(List<SqlType> types, boolean appendOnly) {
        return new RelationLayout(appendOnly ? Kind.APPENDED : Kind.COUNTED, types, List.of(), List.of());
    }

    public RelationLayout withAdded(List<Datum> values) {
        return new RelationLayout(kind, types, key, values);
    }

    /** The value of a column in a row that ends before it. */
    Datum missing(int column) {
        return added.get(column - (types.size() - added.size()));
    }

    /** Appends to a row the values that it lacks, and returns it. */
    Bytes complete(Bytes row) {
        if (!added.isEmpty()) {
            int column = 0;
            for (ByteReader values = new ByteReader().reset(row); values.hasRemaining(); column++) {
                RowForm.skip(values);
            }
            for (; column < types.size(); column++) {
                row.append(missing(column).rowForm());
            }
        }
        return row;
    }

    Combining combining() {
        return kind == Kind.COUNTED ? Combining.ADD : Combining.REPLACE;
    }
}
