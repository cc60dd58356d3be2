package io.frazil.kafka.format.avro;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.RegisteredSchema;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Makes the shapes of a schema. */
final class Shapes {
    private final IdentityHashMap<Schema, Shape> made = new IdentityHashMap<>();
    private final Deque<Shape> unfilled = new ArrayDeque<>();

    private Shapes() {}

    /** Names and defaults are not checked, because registries hold schemas that older libraries accepted. */
    static Shape parse(RegisteredSchema registered) {
        registered.checkType("AVRO");
        try {
            Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
            registered.imports().forEach(imported -> parser.parse(imported.text()));
            return new Shapes().of(parser.parse(registered.text()));
        } catch (RuntimeException | StackOverflowError e) {
            // The library follows a chain of named types by recursion, however long it is.
            throw registered.invalid(e);
        }
    }

    private Shape of(Schema root) {
        Shape shape = start(root);
        while (!unfilled.isEmpty()) {
            Shape parent = unfilled.pop();
            List<Schema> children = childrenOf(parent.schema);
            Arrays.setAll(parent.children, child -> start(children.get(child)));
        }
        return shape;
    }

    private Shape start(Schema schema) {
        return made.computeIfAbsent(schema, ignored -> {
            List<String> names = switch (schema.getType()) {
                case RECORD ->
                    schema.getFields().stream().map(Schema.Field::name).toList();
                case ENUM -> schema.getEnumSymbols();
                default -> List.of();
            };
            Shape shape = new Shape(schema, childrenOf(schema).size(), names, Scalars.of(schema));
            for (Bytes name : shape.names) {
                Utf8.validate(name.array(), 0, name.length());
            }
            unfilled.push(shape);
            return shape;
        });
    }

    private static List<Schema> childrenOf(Schema schema) {
        return switch (schema.getType()) {
            case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
            case UNION -> schema.getTypes();
            case ARRAY -> List.of(schema.getElementType());
            case MAP -> List.of(schema.getValueType());
            default -> List.of();
        };
    }
}
