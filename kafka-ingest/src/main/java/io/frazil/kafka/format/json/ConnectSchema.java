package io.frazil.kafka.format.json;

import io.frazil.core.value.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What is needed of a schema of Kafka Connect. Whatever it does not say is the empty string.
 *
 * @param name its logical type
 * @param field its name in the struct that has it
 * @param parts the fields of a struct, or the items of an array
 */
record ConnectSchema(String type, String name, String field, String scale, List<ConnectSchema> parts) {
    static final ConnectSchema NONE = new ConnectSchema("", "", "", "", List.of());

    static ConnectSchema read(JsonScanner json) {
        Map<String, String> texts = new HashMap<>();
        List<ConnectSchema> parts = new ArrayList<>();
        readMembers(json, name -> {
            switch (name) {
                case "\"type\"", "\"name\"", "\"field\"" -> texts.put(name, readText(json));
                case "\"parameters\"" ->
                    readMembers(json, parameter -> {
                        if (parameter.equals("\"scale\"")) {
                            texts.put(parameter, readText(json));
                        } else {
                            json.skipValue();
                        }
                    });
                case "\"items\"" -> parts.add(read(json));
                case "\"fields\"" -> {
                    json.expect('[', "an array");
                    for (boolean more = json.enter(']'); more; more = json.hasAnother(']')) {
                        parts.add(read(json));
                    }
                }
                default -> json.skipValue();
            }
        });
        return new ConnectSchema(
                texts.getOrDefault("\"type\"", ""),
                texts.getOrDefault("\"name\"", ""),
                texts.getOrDefault("\"field\"", ""),
                texts.getOrDefault("\"scale\"", ""),
                parts);
    }

    /** Gives the name, in its quotes, of each member that is not null. The {@code reader} passes the value. */
    private static void readMembers(JsonScanner json, Consumer<String> reader) {
        if (json.passNull()) {
            return;
        }
        json.expect('{', "an object");
        for (boolean more = json.enter('}'); more; more = json.hasAnother('}')) {
            json.passName();
            String name = Utf8.decode(json.scalar(), json.scalarStart(), json.scalarLength());
            if (!json.passNull()) {
                reader.accept(name);
            }
        }
    }

    private static String readText(JsonScanner json) {
        json.loadScalar();
        return Utf8.decode(json.scalar(), json.scalarStart(), json.scalarLength());
    }

    boolean isKnown() {
        return !type.isEmpty();
    }

    /** The schema of a field. That of a key which is a bare value is the schema of its one field. */
    ConnectSchema member(String wanted) {
        if (!type.equals("struct")) {
            return type.equals("map") ? NONE : this;
        }
        return parts.stream()
                .filter(part -> part.field.equals(wanted))
                .findFirst()
                .or(() -> parts.stream()
                        .filter(part -> part.field.equalsIgnoreCase(wanted))
                        .findFirst())
                .orElse(NONE);
    }

    ConnectSchema items() {
        return type.equals("array") && !parts.isEmpty() ? parts.get(0) : NONE;
    }
}
