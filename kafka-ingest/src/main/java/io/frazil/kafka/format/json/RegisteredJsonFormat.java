package io.frazil.kafka.format.json;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.Registry;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.registry.RegistryClient;
import java.util.List;

/** {@code ENCODE JSON} with a registry, whose JSON Schema suggests the columns. Records are read without it. */
public final class RegisteredJsonFormat implements RegistryFormat {
    private final RegistryClient registry;
    private final JsonFormat records;

    private RegisteredJsonFormat(Options options) {
        registry = RegistryClient.of(options, JsonFormat.OPTIONS);
        records = JsonFormat.of(options.only(JsonFormat.OPTIONS::contains));
    }

    /** Plain JSON, unless the options name a registry. */
    public static Format of(Options options) {
        return RegistryClient.isNamedIn(options) ? new RegisteredJsonFormat(options) : JsonFormat.of(options);
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public boolean needsWriterSchemas() {
        return false;
    }

    @Override
    public List<Field> fieldsOf(RegisteredSchema schema, List<String> path) {
        return new JsonSchemaTypes(schema).columnsAt(path);
    }

    /** Any JSON value may turn out to fit any type, so nothing is refused. */
    @Override
    public List<String> check(List<Field> fields, RegisteredSchema schema, List<String> path) {
        List<String> names = fieldsOf(schema, path).stream().map(Field::name).toList();
        FieldValues declared = new FieldValues(fields, field -> true);
        return declared.namesWithout(field -> declared.findAmong(names, field) >= 0);
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        return records.newDecoder(target, schemas);
    }

    @Override
    public RunDecoder newRunDecoder(FieldValues wanted) {
        return records.newRunDecoder(wanted);
    }

    @Override
    public Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        return records.newKeyDecoder(target, schemas);
    }
}
