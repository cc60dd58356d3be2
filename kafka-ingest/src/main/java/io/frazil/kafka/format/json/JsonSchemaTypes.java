package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.value.SuggestedTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The columns that a JSON Schema suggests. Whatever it leaves open is {@code jsonb}. */
final class JsonSchemaTypes {
    private static final int MAX_INDIRECTIONS = 32;

    private final SuggestedTypes suggested = new SuggestedTypes();
    private final Map<String, JsonNode> imports = new HashMap<>();
    private final Place root;

    /** A schema within a document, to which its references are relative. */
    private record Place(JsonNode document, JsonNode schema) {
        Place at(JsonNode inner) {
            return new Place(document, inner);
        }
    }

    JsonSchemaTypes(RegisteredSchema registered) {
        registered.checkType("JSON");
        ObjectMapper json = new ObjectMapper();
        try {
            for (RegisteredSchema.Import imported : registered.imports()) {
                imports.put(imported.name(), json.readTree(imported.text()));
            }
            JsonNode document = json.readTree(registered.text());
            root = new Place(document, document);
        } catch (JacksonException e) {
            throw registered.invalid(e);
        }
    }

    List<Field> columnsAt(List<String> path) {
        Place row = resolve(root);
        for (String name : path) {
            row = resolve(row.at(row.schema.path("properties").path(name)));
        }
        return fieldsOf(row);
    }

    private List<Field> fieldsOf(Place object) {
        return suggested.fieldsOf(
                object.schema,
                () -> object.schema.path("properties").properties().stream()
                        .map(property -> new Field(property.getKey(), typeOf(resolve(object.at(property.getValue())))))
                        .toList());
    }

    private SqlType typeOf(Place place) {
        return switch (typeName(place.schema)) {
            case "boolean" -> SqlType.BOOLEAN;
            case "integer" -> SqlType.INT8;
            case "number" -> SqlType.NUMERIC;
            case "string" -> ofString(place.schema.path("format").asText());
            case "object" -> SuggestedTypes.structOf(fieldsOf(place));
            case "array" -> {
                Place items = resolve(place.at(place.schema.path("items")));
                yield typeName(items.schema).equals("array") ? SqlType.JSONB : SuggestedTypes.arrayOf(typeOf(items));
            }
            default -> SqlType.JSONB;
        };
    }

    private static SqlType ofString(String format) {
        return switch (format) {
            case "date-time" -> SqlType.TIMESTAMPTZ;
            case "date" -> SqlType.DATE;
            case "duration" -> SqlType.INTERVAL;
            case "uuid" -> SqlType.UUID;
            default -> SqlType.TEXT;
        };
    }

    /** The one type that a schema allows besides null, or an empty name. */
    private static String typeName(JsonNode schema) {
        JsonNode type = schema.path("type");
        List<String> names = (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(JsonNode::asText)
                .filter(name -> !name.equals("null"))
                .toList();
        return names.size() == 1 ? names.get(0) : "";
    }

    /** Follows references, and choices between null and one other schema. Nothing is fetched. */
    private Place resolve(Place start) {
        Place place = start;
        for (int step = 0; step < MAX_INDIRECTIONS; step++) {
            JsonNode schema = place.schema;
            List<JsonNode> choices = Stream.of("oneOf", "anyOf")
                    .flatMap(keyword -> schema.path(keyword).valueStream())
                    .filter(choice -> !choice.path("type").asText().equals("null"))
                    .toList();
            if (schema.has("$ref")) {
                String[] parts = schema.path("$ref").asText().split("#", 2);
                JsonNode document =
                        parts[0].isEmpty() ? place.document : imports.getOrDefault(parts[0], schema.path("$ref"));
                place = new Place(
                        document, parts.length > 1 && parts[1].startsWith("/") ? document.at(parts[1]) : document);
            } else if (choices.size() == 1) {
                place = place.at(choices.get(0));
            } else {
                break;
            }
        }
        return place;
    }
}
