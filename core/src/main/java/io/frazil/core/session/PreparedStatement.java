package io.frazil.core.session;

import io.frazil.core.type.ColumnOrigin;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;

/** A statement whose parameter and result types are known. It can be run many times, and holds no resource. */
public interface PreparedStatement {
    List<SqlType> parameterTypes();

    /** Whether the statement gives rows, though they may have no columns. */
    boolean returnsRows();

    List<Field> columns();

    /** The length of its text, which stands for the memory that it takes. */
    default int length() {
        return 0;
    }

    /** The origin of each column, or none at all if they are not known. */
    default List<ColumnOrigin> origins() {
        return List.of();
    }
}
