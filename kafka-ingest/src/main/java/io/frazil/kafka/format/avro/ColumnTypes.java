package io.frazil.kafka.format.avro;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.value.SuggestedTypes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** The columns that an Avro schema suggests. */
final class ColumnTypes {
    private final SuggestedTypes suggested = new SuggestedTypes();

    /** The shape that some fields lead to. */
    static Shape rowAt(Shape root, List<String> path) {
        Shape row = root;
        for (String name : path) {
            row = row.branchesOf(Schema.Type.RECORD).stream()
                    .filter(record -> record.fieldNames().contains(name))
                    .map(record -> record.children[record.fieldNames().indexOf(name)])
                    .findFirst()
                    .orElseThrow(() ->
                            new SqlException(SqlState.UNDEFINED_COLUMN, "the schema has no field \"" + name + "\""));
        }
        return row;
    }

    /** A union of records gives the fields of them all. What is not a record gives one column, {@code value}. */
    List<Field> columnsOf(Shape row) {
        List<Shape> records = row.branchesOf(Schema.Type.RECORD);
        if (records.isEmpty()) {
            return List.of(new Field("value", typeOf(row)));
        }
        Map<String, SqlType> types = new LinkedHashMap<>();
        for (Shape record : records) {
            fieldsOf(record)
                    .forEach(field -> types.merge(
                            field.name(),
                            field.type(),
                            (first, second) -> first.equals(second) ? first : SqlType.JSONB));
        }
        return types.entrySet().stream()
                .map(column -> new Field(column.getKey(), column.getValue()))
                .toList();
    }

    private List<Field> fieldsOf(Shape record) {
        return suggested.fieldsOf(
                record,
                () -> IntStream.range(0, record.children.length)
                        .mapToObj(index -> new Field(record.names[index].toString(), typeOf(record.children[index])))
                        .toList());
    }

    private SqlType typeOf(Shape shape) {
        List<Shape> branches = shape.branches().stream()
                .filter(branch -> branch.type != Schema.Type.NULL)
                .toList();
        if (branches.size() != 1) {
            return SqlType.JSONB;
        }
        Shape only = branches.get(0);
        if (only.scalar != null) {
            return only.scalar.type();
        }
        return switch (only.type) {
            case RECORD -> SuggestedTypes.structOf(fieldsOf(only));
            case ARRAY -> SuggestedTypes.arrayOf(typeOf(only.children[0]));
            default -> SqlType.JSONB;
        };
    }
}
