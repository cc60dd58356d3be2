package io.frazil.iceberg.schema;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/** The fields of a table that a writer fills, and the {@linkplain StoredTypes stored type} of each. */
public record StoredColumns(Schema schema, List<SqlType> types) {
    /** Some of the columns, in the order given. */
    public StoredColumns select(List<Integer> columns) {
        return new StoredColumns(
                new Schema(columns.stream().map(schema.columns()::get).toList()),
                columns.stream().map(types::get).toList());
    }

    /** Whether these are all the columns of a table, so that its rows can be read and written again without loss. */
    public boolean covers(Schema table) {
        for (NestedField field : table.columns()) {
            NestedField own = schema.findField(field.fieldId());
            if (own == null || !own.type().equals(field.type())) {
                return false;
            }
        }
        return true;
    }
}
