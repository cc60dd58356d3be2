package io.frazil.iceberg.schema;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The SQL types as which the fields of other engines' tables are read. */
public final class SqlTypes {
    private SqlTypes() {}

    public static List<Field> of(List<NestedField> fields) {
        return fields(fields, "");
    }

    private static List<Field> fields(List<NestedField> fields, String prefix) {
        return fields.stream()
                .map(field -> new Field(field.name(), type(field.type(), prefix + field.name())))
                .toList();
    }

    private static SqlType type(Type type, String path) {
        return switch (type.typeId()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case INTEGER -> SqlType.INT4;
            case LONG -> SqlType.INT8;
            case FLOAT -> SqlType.FLOAT4;
            case DOUBLE -> SqlType.FLOAT8;
            case DECIMAL -> SqlType.numeric(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case DATE -> SqlType.DATE;
            case TIME -> SqlType.TIME;
            case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC());
            case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC());
            case STRING, UNKNOWN -> SqlType.TEXT;
            case UUID -> SqlType.UUID;
            case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> SqlType.BYTEA;
            case STRUCT -> SqlType.structOf(fields(type.asStructType().fields(), path + "."));
            case MAP -> SqlType.arrayOf(SqlType.structOf(fields(type.asMapType().fields(), path + ".")));
            case LIST -> {
                Type element = type.asListType().elementType();
                if (element.isListType() || element.isMapType()) {
                    throw refusal(path, type);
                }
                yield SqlType.arrayOf(type(element, path));
            }
            default -> throw refusal(path, type);
        };
    }

    private static SqlType timestamp(boolean zoned) {
        return zoned ? SqlType.TIMESTAMPTZ : SqlType.TIMESTAMP;
    }

    private static SqlException refusal(String path, Type type) {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "column \"" + path + "\" has Iceberg's type " + type + ", which Frazil cannot read");
    }
}
