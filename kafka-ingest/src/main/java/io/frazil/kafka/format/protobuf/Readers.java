package io.frazil.kafka.format.protobuf;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.BinaryReader;
import io.frazil.kafka.format.value.Conversion;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.Mismatches;
import io.frazil.kafka.format.value.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts together the readers of one writer's message for the declared types.
 *
 * <p>Beside the writer's message, each method takes those that the source's own schemas have in that place. They give
 * the number of a field that has been renamed, and the default of one that the writer does not have.
 */
final class Readers {
    private final EpochUnit unit;
    private final Mismatches mismatches = new Mismatches();

    private interface FieldReader {
        void read(Occurrences fields, Cell out);
    }

    private record Filled(int field, FieldReader reader) {}

    private record OwnField(Message message, MessageField field) {}

    Readers(EpochUnit unit) {
        this.unit = unit;
    }

    Mismatches mismatches() {
        return mismatches;
    }

    /** Fills {@code target} from the fields of a message. */
    Consumer<Occurrences> ofRow(Message message, FieldValues target, List<Message> own, String parent) {
        Filled[] filled = IntStream.range(0, target.fields().size())
                .filter(target::isWanted)
                .mapToObj(field ->
                        ofDeclared(message, target, field, own, parent).map(reader -> new Filled(field, reader)))
                .flatMap(Optional::stream)
                .toArray(Filled[]::new);
        return fields -> {
            target.clear();
            for (Filled each : filled) {
                try {
                    each.reader.read(fields, target.cell(each.field));
                    target.setProblem(each.field, null);
                } catch (SqlException e) {
                    target.setProblem(each.field, FieldValues.describe("the record's value", e));
                }
            }
        };
    }

    private Optional<FieldReader> ofDeclared(
            Message message, FieldValues target, int index, List<Message> own, String parent) {
        Field declared = target.fields().get(index);
        String path = parent.isEmpty() ? declared.name() : parent + "." + declared.name();
        Optional<OwnField> expected = own.stream()
                .flatMap(version -> named(version, target, index).map(field -> new OwnField(version, field)).stream())
                .findFirst();
        List<Message> ownInside = expected.stream()
                .flatMap(each -> Stream.ofNullable(each.field.message()))
                .toList();
        return named(message, target, index)
                .or(() -> expected.flatMap(each -> Optional.ofNullable(message.numbered(each.field.number()))
                        .filter(renamed -> renamed.describe().equals(each.field.describe()))))
                .map(field -> ofField(field, declared.type(), ownInside, path))
                .or(() -> expected.map(each -> ofDefault(each, declared.type(), path)));
    }

    private static Optional<MessageField> named(Message message, FieldValues target, int field) {
        int index = target.findAmong(message.fieldNames(), field);
        return index < 0 ? Optional.empty() : Optional.of(message.fields.get(index));
    }

    /** A field that the writer does not know reads as if it had been left out. */
    private FieldReader ofDefault(OwnField own, SqlType type, String path) {
        FieldReader reader = ofField(own.field, type, List.of(), path);
        Occurrences none = own.message.open(new BinaryInput(), 0);
        return (fields, out) -> reader.read(none, out);
    }

    private FieldReader ofField(MessageField field, SqlType type, List<Message> own, String path) {
        if (!field.repeated()) {
            BinaryReader reader = ofValue(field, type, own, path);
            return (fields, out) -> {
                BinaryInput value = fields.valueOf(field);
                if (value == null) {
                    out.setNull();
                } else {
                    reader.read(value, out);
                }
            };
        }
        if (type.kind() == TypeKind.ARRAY) {
            return ofArray(field, type.element(), own, path);
        }
        Conversion fromJson = Scalar.fromJson(type);
        if (fromJson == null) {
            SqlException mismatch = mismatches.add(path, field.describe(), type);
            return (fields, out) -> {
                throw mismatch;
            };
        }
        JsonbWriter json = new JsonbWriter();
        return (fields, out) -> {
            JsonMessages.addField(json.reset(), field, fields);
            json.finish(out.startBytes());
            fromJson.apply(out);
        };
    }

    private FieldReader ofArray(MessageField field, SqlType elementType, List<Message> own, String path) {
        BinaryReader items = ofValue(field, elementType, own, path);
        ArrayWriter writer = new ArrayWriter(elementType);
        Cell item = new Cell();
        return (fields, out) -> {
            Bytes elements = out.startBytes();
            for (BinaryInput in = fields.firstItem(field); in != null; in = fields.nextItem(field)) {
                items.read(in, item);
                writer.add(item, elements);
            }
        };
    }

    private BinaryReader ofValue(MessageField field, SqlType type, List<Message> own, String path) {
        Message message = field.message();
        Scalar scalar = field.scalar();
        Conversion fromJson = Scalar.fromJson(type);
        BinaryReader reader = null;
        if (message != null && type.kind() == TypeKind.STRUCT) {
            reader = ofStruct(message, type, own, path);
        } else if (scalar != null) {
            reader = scalar.readerOf(type, unit);
        } else if (fromJson != null) {
            JsonbWriter json = new JsonbWriter();
            reader = (in, out) -> {
                JsonMessages.addValue(json.reset(), field, in);
                json.finish(out.startBytes());
                fromJson.apply(out);
            };
        }
        if (reader != null) {
            return reader;
        }
        SqlException mismatch = mismatches.add(path, field.typeName(), type);
        return (in, out) -> {
            throw mismatch;
        };
    }

    private BinaryReader ofStruct(Message message, SqlType type, List<Message> own, String path) {
        FieldValues members = new FieldValues(type.fields(), field -> true);
        Consumer<Occurrences> row = ofRow(message, members, own, path);
        return (in, out) -> {
            Occurrences fields = message.open(in, in.readVarint());
            row.accept(fields);
            message.release(fields);
            members.toStruct(out);
        };
    }
}
