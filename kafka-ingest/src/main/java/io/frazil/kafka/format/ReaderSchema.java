package io.frazil.kafka.format;

import java.util.ArrayList;
import java.util.List;

/**
 * What a source expects of its records, beyond its columns. It is plain data, which the catalog stores.
 *
 * @param fields how many fields the source was created with; any others were added later
 * @param versions the schemas that it has taken from a registry, oldest first. The first to have a field gives it its
 *     default, aliases and number, so that taking another does not change a column that is already read.
 */
public record ReaderSchema(int fields, List<RegisteredSchema> versions) {
    public static final ReaderSchema NONE = new ReaderSchema(0, List.of());

    public ReaderSchema {
        versions = List.copyOf(versions);
    }

    public ReaderSchema with(RegisteredSchema version) {
        List<RegisteredSchema> all = new ArrayList<>(versions);
        if (!all.contains(version)) {
            all.add(version);
        }
        return new ReaderSchema(fields, all);
    }
}
