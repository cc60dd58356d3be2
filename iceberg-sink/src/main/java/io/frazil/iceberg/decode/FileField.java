package io.frazil.iceberg.decode;

import io.frazil.core.error.SqlException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A field of a Parquet file, and the way to it from the file's root.
 *
 * @param definitionLevel the level at which it is not null
 */
record FileField(List<String> path, Type type, int definitionLevel, int repetitionLevel) {
    static FileField root(Type schema) {
        return new FileField(List.of(), schema, 0, 0);
    }

    FileField child(int index) {
        return child(type.asGroupType().getType(index));
    }

    /** The child that holds an Iceberg field, which a file written before that field was added lacks. */
    Optional<FileField> childWithId(int id, @Nullable NameMapping names) {
        List<Type> children = type.asGroupType().getFields();
        if (names == null && children.stream().allMatch(child -> child.getId() == null)) {
            throw SqlException.unsupported("a Parquet file without field ids")
                    .withHint("Give the table a name mapping, in its property schema.name-mapping.default.");
        }
        MappedField mapped = names == null ? null : names.find(id);
        return children.stream()
                .filter(child -> child.getId() == null
                        ? mapped != null && mapped.names().contains(child.getName())
                        : child.getId().intValue() == id)
                .findFirst()
                .map(this::child);
    }

    FileField firstLeaf() {
        return type.isPrimitive() ? this : child(0).firstLeaf();
    }

    private FileField child(Type child) {
        return new FileField(
                Stream.concat(path.stream(), Stream.of(child.getName())).toList(),
                child,
                definitionLevel + (child.isRepetition(Repetition.REQUIRED) ? 0 : 1),
                repetitionLevel + (child.isRepetition(Repetition.REPEATED) ? 1 : 0));
    }
}
