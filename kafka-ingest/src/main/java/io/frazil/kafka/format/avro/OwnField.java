package io.frazil.kafka.format.avro;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.format.FieldValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** A declared field, with what the source's own schemas say of it: its former names, and its default. */
final class OwnField {
    private final FieldValues target;
    private final int field;
    private final @Nullable Version version;

    /** A default, encoded as a value of its shape. */
    record Default(Shape shape, Bytes bytes) {}

    private record Version(Schema.Field field, Shape shape) {}

    /** Looks for a field of {@code target} in the records among {@code own}, and takes the first. */
    OwnField(List<Shape> own, FieldValues target, int field) {
        this.target = target;
        this.field = field;
        version = own.stream()
                .flatMap(shape -> shape.branchesOf(Schema.Type.RECORD).stream())
                .flatMap(record -> IntStream.of(target.findAmong(record.fieldNames(), field))
                        .filter(index -> index >= 0)
                        .mapToObj(index -> new Version(record.schema.getFields().get(index), record.children[index])))
                .findFirst()
                .orElse(null);
    }

    List<Shape> shapes() {
        return version == null ? List.of() : List.of(version.shape);
    }

    /** Which field of a writer's record this is, by its name or by an alias on either side; or -1. */
    int findIn(Shape record) {
        int found = target.findAmong(record.fieldNames(), field);
        List<Schema.Field> written = record.schema.getFields();
        for (int index = 0; found < 0 && index < written.size(); index++) {
            Schema.Field candidate = written.get(index);
            if (target.findAmong(List.copyOf(candidate.aliases()), field) >= 0
                    || (version != null && version.field.aliases().contains(candidate.name()))) {
                found = index;
            }
        }
        return found;
    }

    Optional<Default> defaultValue() {
        if (version == null || !version.field.hasDefaultValue()) {
            return Optional.empty();
        }
        Schema.Field own = version.field;
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            GenericData data = new GenericData();
            new GenericDatumWriter<Object>(own.schema(), data)
                    .write(data.getDefaultValue(own), EncoderFactory.get().directBinaryEncoder(encoded, null));
        } catch (IOException | RuntimeException notOfItsType) {
            return Optional.empty();
        }
        return Optional.of(new Default(version.shape, Bytes.copyOf(encoded.toByteArray())));
    }
}
