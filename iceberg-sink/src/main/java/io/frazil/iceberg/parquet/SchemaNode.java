package io.frazil.iceberg.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A field of a Parquet file, and the way to it from the file's root. */
record SchemaNode(MessageType file, List<String> path, Type type) {
    static SchemaNode root(MessageType file) {
        return new SchemaNode(file, List.of(), file);
    }

    SchemaNode child(int index) {
        return child(type.asGroupType().getType(index));
    }

    /** The definition level at which this field is not null. */
    int definitionLevel() {
        return file.getMaxDefinitionLevel(path.toArray(String[]::new));
    }

    int repetitionLevel() {
        return file.getMaxRepetitionLevel(path.toArray(String[]::new));
    }

    ColumnDescriptor column() {
        return file.getColumnDescription(path.toArray(String[]::new));
    }

    private SchemaNode child(Type field) {
        return new SchemaNode(
                file, Stream.concat(path.stream(), Stream.of(field.getName())).toList(), field);
    }
}
