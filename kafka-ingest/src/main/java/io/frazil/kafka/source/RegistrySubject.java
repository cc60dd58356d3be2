package io.frazil.kafka.source;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.format.registry.RegistryClient;
import java.util.List;
import java.util.Optional;

/** The subject of a schema registry under which the values of a source's topic are registered. */
public final class RegistrySubject {
    private final RegistryFormat format;
    private final String name;

    private RegistrySubject(RegistryFormat format, String topic) {
        this.format = format;
        name = format.registry().subject(topic);
    }

    /** Checks the options of an encoding that names a registry, or else returns nothing. */
    public static Optional<RegistrySubject> of(String topic, String encode, Options encodeOptions) {
        return RegistryClient.isNamedIn(encodeOptions)
                        && Encodes.of(encode, encodeOptions, ReaderSchema.NONE) instanceof RegistryFormat format
                ? Optional.of(new RegistrySubject(format, topic))
                : Optional.empty();
    }

    public String name() {
        return name;
    }

    /** Asks the registry for the newest schema, which may take seconds. Throws if the registry does not answer. */
    public Optional<RegisteredSchema> latest() {
        return format.registry().latest(name);
    }

    /** The columns that a schema suggests for the row that {@code path} leads to. */
    public List<Field> fieldsOf(RegisteredSchema schema, List<String> path) {
        return format.fieldsOf(schema, path);
    }

    /** Refuses columns that a schema's fields cannot be read as, and returns the names of those that it lacks. */
    public List<String> check(List<Field> columns, RegisteredSchema schema, List<String> path) {
        return format.check(columns, schema, path);
    }
}
