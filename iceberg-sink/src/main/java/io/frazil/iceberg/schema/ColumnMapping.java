package io.frazil.iceberg.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Which field of a table each of a writer's columns is, and what the writer last called it. Once it differs from the
 * schema that the writer began with, it is a table property, set in the same commit as the schema. So the writer's own
 * changes are made once, and those of another engine are neither undone nor mistaken for them.
 *
 * @param firstSchemaId the schema that the writer began with
 */
public record ColumnMapping(int firstSchemaId, List<Mapped> columns) {
    private static final String PROPERTY = "frazil.columns";
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** Field ids from here on are in no file, and below those that Iceberg reserves. */
    private static final int UNASSIGNED_IDS = 2_000_000_000;

    /** One column. */
    public record Mapped(int id, String name) {}

    /** The mapping of the writer that began with a schema that the table still has. */
    public static ColumnMapping of(TableMetadata table, Schema first) {
        String stored = table.properties().get(PROPERTY);
        try {
            ColumnMapping mapping = stored == null ? null : JSON.readValue(stored, ColumnMapping.class);
            if (mapping != null && mapping.firstSchemaId == first.schemaId()) {
                return mapping;
            }
        } catch (JsonProcessingException e) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED, "property \"" + PROPERTY + "\" of the Iceberg table has been altered", e);
        }
        return new ColumnMapping(
                first.schemaId(),
                first.columns().stream()
                        .map(field -> new Mapped(field.fieldId(), field.name()))
                        .toList());
    }

    /** The fields that {@code wanted} are, under their names. One that the table does not have yet is in no file. */
    public Schema schema(TableMetadata table, List<Field> wanted) {
        AtomicInteger unassigned = new AtomicInteger(UNASSIGNED_IDS);
        return new Schema(IntStream.range(0, wanted.size())
                .mapToObj(i -> i < columns.size()
                        ? renamed(asFirstKnown(table, columns.get(i)), wanted.get(i))
                        : IcebergSchemas.field(wanted.get(i), unassigned::getAndIncrement))
                .toList());
    }

    /** Whether the table has been given all of {@code wanted}, under their names. */
    public boolean isCurrent(List<Field> wanted) {
        return columns.stream()
                .map(Mapped::name)
                .toList()
                .equals(wanted.stream().map(Field::name).toList());
    }

    /** The table properties with which the fields after the first {@code count} count as another engine's. */
    public Map<String, String> forgettingAfter(int count) {
        return count >= columns.size()
                ? Map.of()
                : Map.of(
                        PROPERTY,
                        JSON.valueToTree(new ColumnMapping(firstSchemaId, columns.subList(0, count)))
                                .toString());
    }

    /** The table with the columns renamed and added that make this mapping {@code wanted}. Field ids are kept. */
    public TableMetadata evolve(TableMetadata table, List<Field> wanted) {
        List<NestedField> fields = new ArrayList<>(table.schema().columns());
        AtomicInteger lastId = new AtomicInteger(table.lastColumnId());
        List<Mapped> evolved = new ArrayList<>();
        for (Field column : wanted) {
            int id;
            if (evolved.size() >= columns.size()) {
                id = add(column, fields, evolved, lastId);
            } else {
                Mapped known = columns.get(evolved.size());
                id = known.id();
                if (!known.name().equals(column.name())) {
                    fields.replaceAll(field -> field.fieldId() == known.id() ? renamed(field, column) : field);
                }
            }
            evolved.add(new Mapped(id, column.name()));
        }
        try {
            Schema schema = new Schema(fields, table.schema().identifierFieldIds());
            // Iceberg checks the names of partition fields against the columns only when it next loads the table.
            table.spec().toUnbound().bind(schema);
            String mapping =
                    JSON.valueToTree(new ColumnMapping(firstSchemaId, evolved)).toString();
            return TableMetadata.buildFrom(table)
                    .setCurrentSchema(schema, lastId.get())
                    .setProperties(Map.of(PROPERTY, mapping))
                    .build();
        } catch (ValidationException | IllegalArgumentException e) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "the Iceberg table cannot take the sink's new columns: " + e.getMessage());
        }
    }

    /** Uses the field that another engine has added for the column, if there is one. */
    private static int add(Field column, List<NestedField> fields, List<Mapped> taken, AtomicInteger lastId) {
        NestedField added = IcebergSchemas.field(column, lastId::incrementAndGet);
        for (NestedField field : fields) {
            if (IcebergSchemas.match(field, added) && taken.stream().noneMatch(other -> other.id == field.fieldId())) {
                return field.fieldId();
            }
        }
        fields.add(added);
        return added.fieldId();
    }

    /** A field with the type that the writer knows, whatever another engine has since widened, added or dropped. */
    private NestedField asFirstKnown(TableMetadata table, Mapped column) {
        return table.schemas().stream()
                .filter(schema -> schema.schemaId() >= firstSchemaId)
                .map(schema -> schema.findField(column.id()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "the Iceberg table no longer has a field for column \"" + column.name() + "\""));
    }

    private static NestedField renamed(NestedField field, Field column) {
        return NestedField.from(field).withName(column.name()).build();
    }
}
