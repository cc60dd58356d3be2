package io.frazil.kafka.format;

import io.frazil.core.type.Field;
import java.util.List;

/** A format whose records name their writer's schema, which a registry holds. */
public interface RegistryFormat extends Format {
    Registry registry();

    /** Whether a record cannot be read without the schema that it names. */
    default boolean needsWriterSchemas() {
        return true;
    }

    /**
     * The columns that a schema suggests. Throws if it is not a schema of this format.
     *
     * @param path the fields that lead to the row, or none if it is the whole record
     */
    List<Field> fieldsOf(RegisteredSchema schema, List<String> path);

    /**
     * Refuses declared fields that a schema's fields cannot be read as.
     *
     * @param path as for {@link #fieldsOf}
     * @return the names of the fields that the schema lacks
     */
    List<String> check(List<Field> fields, RegisteredSchema schema, List<String> path);
}
