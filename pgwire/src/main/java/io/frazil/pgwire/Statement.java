package io.frazil.pgwire;

import io.frazil.core.session.PreparedStatement;
import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Parse makes.
 *
 * @param prepared null for the empty query
 * @param parameters those of {@code prepared}, then any more that the client declared
 */
record Statement(@Nullable PreparedStatement prepared, List<Parameter> parameters) {
    boolean returnsRows() {
        return prepared != null && prepared.returnsRows();
    }

    int length() {
        return prepared == null ? 0 : prepared.length();
    }

    List<Field> columns() {
        return prepared == null ? List.of() : prepared.columns();
    }

    List<ColumnOrigin> origins() {
        return prepared == null ? List.of() : prepared.origins();
    }
}
