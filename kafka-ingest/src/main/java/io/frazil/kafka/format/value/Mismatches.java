package io.frazil.kafka.format.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * The places where a schema's type does not convert to the declared one. In the schema that a source is created with
 * they are an error. In a writer's schema, each makes the values of one column bad.
 */
public final class Mismatches {
    private final List<SqlException> found = new ArrayList<>();

    /** Notes a mismatch, and returns the error to raise for each of its values. */
    public SqlException add(String path, String written, SqlType declared) {
        SqlException mismatch = new SqlException(
                SqlState.DATATYPE_MISMATCH,
                "field \"" + path + "\" is " + written + " in the schema, which cannot be read as " + declared);
        found.add(mismatch);
        return mismatch;
    }

    public int count() {
        return found.size();
    }

    /** Forgets all but the first so many. */
    public void keep(int count) {
        found.subList(count, found.size()).clear();
    }

    public void raiseFirst() {
        if (!found.isEmpty()) {
            throw found.get(0);
        }
    }
}
