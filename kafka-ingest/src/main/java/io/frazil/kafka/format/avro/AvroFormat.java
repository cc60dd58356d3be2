package io.frazil.kafka.format.avro;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.Registry;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.registry.RegistryClient;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.FramedDecoder;
import java.util.List;
import org.apache.avro.Schema;

/** {@code ENCODE AVRO}. */
public final class AvroFormat implements RegistryFormat {
    private static final String MAP_MODE = "map.handling.mode";

    private final RegistryClient registry;
    private final EpochUnit unit;
    private final ReaderSchema expected;

    private AvroFormat(Options options, ReaderSchema expected) {
        registry = RegistryClient.of(options, List.of(EpochUnit.OPTION, MAP_MODE));
        if (options.choice(MAP_MODE, List.of("jsonb", "map")).orElse("").equals("map")) {
            throw SqlException.unsupported("the type MAP").withHint("A map is read as jsonb.");
        }
        unit = EpochUnit.of(options);
        this.expected = expected;
    }

    public static AvroFormat of(Options options, ReaderSchema expected) {
        return new AvroFormat(options, expected);
    }

    @Override
    public Registry registry() {
        return registry;
    }

    @Override
    public List<Field> fieldsOf(RegisteredSchema schema, List<String> path) {
        return new ColumnTypes().columnsOf(ColumnTypes.rowAt(Shapes.parse(schema), path));
    }

    @Override
    public List<String> check(List<Field> fields, RegisteredSchema schema, List<String> path) {
        Readers readers = new Readers(unit);
        Shape row = ColumnTypes.rowAt(Shapes.parse(schema), path);
        FieldValues declared = new FieldValues(fields, field -> true);
        row.branchesOf(Schema.Type.RECORD).forEach(record -> readers.ofRow(record, declared, List.of(), ""));
        readers.mismatches().raiseFirst();
        return declared.namesWithout(field -> row.branchesOf(Schema.Type.RECORD).isEmpty()
                || row.branchesOf(Schema.Type.RECORD).stream()
                        .anyMatch(record -> new OwnField(List.of(), declared, field).findIn(record) >= 0));
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        List<Shape> versions = expected.versions().stream().map(Shapes::parse).toList();
        return new FramedDecoder("value", schemas, schema -> body(schema, target, versions, expected.fields() == 1));
    }

    @Override
    public Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        return new FramedDecoder(
                "key",
                schemas,
                schema -> body(schema, target, List.of(), target.fields().size() == 1));
    }

    private FramedDecoder.Body body(RegisteredSchema schema, FieldValues target, List<Shape> versions, boolean alone) {
        Shape writer = Shapes.parse(schema);
        return new Readers(unit).ofDatum(writer, target, versions, alone);
    }
}
