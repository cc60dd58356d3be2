package io.frazil.iceberg.decode;

import java.util.List;
import java.util.Map;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The fields to read from a file, and how to find them there.
 *
 * @param constants by field id, the values that all its rows have, as Iceberg holds them. They may be null
 * @param names finds the fields of a file that has no field ids
 */
public record Projection(
        List<NestedField> fields,
        Map<Integer, ?> constants,
        @Nullable NameMapping names) {}
