package io.frazil.store;

import io.frazil.core.type.SqlType;
import java.util.List;

/** How the rows of a table or view are stored. */
public record RelationLayout(Kind kind, List<SqlType> types, List<Integer> key) {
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
        return new RelationLayout(Kind.KEYED, types, key);
    }

    public static RelationLayout unkeyed(List<SqlType> types, boolean appendOnly) {
        return new RelationLayout(appendOnly ? Kind.APPENDED : Kind.COUNTED, types, List.of());
    }

    Combining combining() {
        return kind == Kind.COUNTED ? Combining.ADD : Combining.REPLACE;
    }
}
