package io.frazil.kafka.format.avro;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.format.value.Scalar;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A type of a schema, with what it takes to walk its values. A record may contain itself. It serves one thread. */
final class Shape {
    final Schema schema;
    final Schema.Type type;

    /** The fields of a record, the branches of a union, or the one type of the items of an array or map. */
    final Shape[] children;

    /** The names of a record's fields, or an enum's symbols. */
    final Bytes[] names;

    /** The bytes of a fixed. */
    final int size;

    /** How to read it, if it is one SQL value. */
    final @Nullable Scalar scalar;

    /** Leaves the children to be filled in. */
    Shape(Schema schema, int children, List<String> names, @Nullable Scalar scalar) {
        this.schema = schema;
        this.children = new Shape[children];
        this.names = names.stream().map(Bytes::ofUtf8).toArray(Bytes[]::new);
        this.scalar = scalar;
        type = schema.getType();
        size = type == Schema.Type.FIXED ? schema.getFixedSize() : 0;
    }

    /** The branches of a union, or else this type. */
    List<Shape> branches() {
        return type == Schema.Type.UNION ? List.of(children) : List.of(this);
    }

    List<Shape> branchesOf(Schema.Type wanted) {
        return branches().stream().filter(branch -> branch.type == wanted).toList();
    }

    List<String> fieldNames() {
        return schema.getFields().stream().map(Schema.Field::name).toList();
    }

    /** For messages, such as {@code long (timestamp with time zone)}. */
    String describe() {
        return type.getName() + (scalar == null ? "" : " (" + scalar.type() + ")");
    }
}
