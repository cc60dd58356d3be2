package io.frazil.iceberg.schema;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.Quotes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The Iceberg twins of {@linkplain StoredTypes stored types}. Every field that Frazil makes is optional. */
public final class IcebergSchemas {
    private IcebergSchemas() {}

    public static Schema of(List<Field> columns) {
        try {
            return new Schema(fields(columns, IntStream.iterate(1, id -> id + 1).iterator()::nextInt));
        } catch (ValidationException e) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION, "Iceberg refuses these columns: " + e.getMessage());
        }
    }

    /** Refuses a table whose columns differ from {@code wanted} in name, order or type, or that requires a nested field. */
    public static void checkMatch(String table, Schema found, Schema wanted) {
        String foundColumns =
                describe(found.columns().stream().map(NestedField::asOptional).toList());
        String wantedColumns = describe(wanted.columns());
        if (!foundColumns.equals(wantedColumns)) {
            throw new SqlException(
                            SqlState.DATATYPE_MISMATCH,
                            "the columns of Iceberg table \"" + table + "\" do not match the sink's")
                    .withDetail("The table has (" + foundColumns + "), and the sink has (" + wantedColumns + ").");
        }
    }

    /** The indexes of the columns that may not be null. */
    public static List<Integer> requiredColumns(Schema schema) {
        return IntStream.range(0, schema.columns().size())
                .filter(column -> schema.columns().get(column).isRequired())
                .boxed()
                .toList();
    }

    static NestedField field(Field column, IntSupplier ids) {
        return NestedField.optional(ids.getAsInt(), column.name(), type(column.type(), ids));
    }

    /** Whether two fields differ in nothing but their ids. */
    static boolean match(NestedField left, NestedField right) {
        return describe(List.of(left)).equals(describe(List.of(right)));
    }

    private static List<NestedField> fields(List<Field> fields, IntSupplier ids) {
        List<NestedField> converted = new ArrayList<>();
        for (Field field : fields) {
            converted.add(field(field, ids));
        }
        return converted;
    }

    private static Type type(SqlType type, IntSupplier ids) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case INT2, INT4 -> Types.IntegerType.get();
            case INT8, OID -> Types.LongType.get();
            case FLOAT4 -> Types.FloatType.get();
            case FLOAT8 -> Types.DoubleType.get();
            case NUMERIC -> Types.DecimalType.of(type.precision(), type.scale());
            case TEXT, VARCHAR, BPCHAR, NAME, CHAR, INTERVAL, JSON, JSONB -> Types.StringType.get();
            case BYTEA -> Types.BinaryType.get();
            case UUID -> Types.UUIDType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            case TIMESTAMPTZ -> Types.TimestampType.withZone();
            case ARRAY -> Types.ListType.ofOptional(ids.getAsInt(), type(type.element(), ids));
            case STRUCT -> Types.StructType.of(fields(type.fields(), ids));
            default -> throw new IllegalArgumentException(type + " is not a stored type");
        };
    }

    private static String describe(List<NestedField> fields) {
        return fields.stream()
                .map(field -> Quotes.identifier(field.name()) + " " + describe(field))
                .collect(joining(", "));
    }

    private static String describe(NestedField field) {
        Type type = field.type();
        String name = type.isNestedType()
                ? (type.isListType() ? "list<" : type.isStructType() ? "struct<" : "map<")
                        + describe(type.asNestedType().fields()) + ">"
                : type.toString();
        return field.isRequired() ? name + " not null" : name;
    }
}
