package io.frazil.iceberg.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.iceberg.scan.LakeTable.Column;
import io.frazil.iceberg.schema.SqlTypes;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/** Matches the columns that CREATE SOURCE lists with the fields of its table. */
final class SourceColumns {
    private SourceColumns() {}

    /** Without {@code declared} columns, there is one for each field. */
    static List<Column> choose(Schema schema, List<Field> declared, String table) {
        if (!declared.isEmpty()) {
            return declared.stream()
                    .map(column -> match(column, named(column.name(), schema, table), table))
                    .toList();
        }
        try {
            return schema.columns().stream()
                    .map(field -> new Column(field, typeOf(field)))
                    .toList();
        } catch (SqlException unreadable) {
            throw unreadable.withHint("List the other columns after the source's name.");
        }
    }

    /** SQL folds names to lower case and Iceberg does not, so case counts only where it decides. */
    private static NestedField named(String name, Schema schema, String table) {
        List<NestedField> alike = schema.columns().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        return alike.stream()
                .filter(field -> alike.size() == 1 || field.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_COLUMN, table + " has no column \"" + name + "\""));
    }

    private static Column match(Field column, NestedField field, String table) {
        SqlType stored = typeOf(field);
        SqlType wanted = column.type();
        if (wanted.equals(stored) || wanted.equals(stored.withoutModifiers())) {
            return new Column(field, stored);
        }
        boolean holdsIt = switch (wanted.kind()) {
            case INT8 -> stored.kind() == TypeKind.INT4;
            case FLOAT8 -> stored.kind() == TypeKind.FLOAT4;
            case VARCHAR, JSON, JSONB, INTERVAL -> stored.kind() == TypeKind.TEXT && !wanted.hasPrecision();
            default -> false;
        };
        if (!holdsIt) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"" + column.name() + "\" of " + table + " has type " + stored + ", not " + wanted);
        }
        return new Column(field, wanted);
    }

    private static SqlType typeOf(NestedField field) {
        return SqlTypes.of(List.of(field)).get(0).type();
    }
}
