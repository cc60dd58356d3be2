package io.frazil.kafka.format.avro;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.BinaryReader;
import io.frazil.kafka.format.value.Conversion;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.FramedDecoder;
import io.frazil.kafka.format.value.Mismatches;
import io.frazil.kafka.format.value.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * Puts together the readers of one writer's schema for the declared types.
 *
 * <p>Beside the writer's shape, each method takes the shapes that the source's own schemas have in that place.
 */
final class Readers {
    private final EpochUnit unit;
    private final Walker walker = new Walker();
    private final Mismatches mismatches = new Mismatches();

    Readers(EpochUnit unit) {
        this.unit = unit;
    }

    Mismatches mismatches() {
        return mismatches;
    }

    /**
     * Reads a whole key or value.
     *
     * @param alone whether something other than a record fills the first field
     */
    FramedDecoder.Body ofDatum(Shape writer, FieldValues target, List<Shape> own, boolean alone) {
        BinaryReader reader = byBranch(writer, branch -> {
            if (isRecord(branch)) {
                return ofRow(branch, target, own, "");
            }
            if (alone && branch.type != Schema.Type.NULL) {
                return ofFirstField(branch, target);
            }
            return (in, out) -> {
                throw new Malformed(
                        branch.type == Schema.Type.NULL
                                ? "is null"
                                : "is not an Avro record, but " + branch.type.getName());
            };
        });
        Cell unused = new Cell();
        return new FramedDecoder.Body() {
            @Override
            public void decode(BinaryInput in) {
                walker.start(in);
                reader.read(in, unused);
                if (in.remaining() > 0) {
                    throw new Malformed("has " + in.remaining() + " more bytes than its schema accounts for");
                }
            }

            @Override
            public void addTo(JsonbWriter out, BinaryInput in) {
                walker.start(in);
                walker.addTo(out, writer, in);
            }
        };
    }

    private BinaryReader ofFirstField(Shape shape, FieldValues target) {
        FieldReader field = new FieldReader(shape, walker, target);
        if (target.isWanted(0)) {
            field.fill(0, ofField(shape, target, 0, List.of(), ""));
        }
        return (in, out) -> {
            target.clear();
            field.read(in);
        };
    }

    /** Fills {@code target}, and leaves the cell not null. */
    BinaryReader ofRow(Shape record, FieldValues target, List<Shape> own, String path) {
        FieldReader[] written = Arrays.stream(record.children)
                .map(shape -> new FieldReader(shape, walker, target))
                .toArray(FieldReader[]::new);
        List<Runnable> absent = new ArrayList<>();
        for (int field = 0; field < target.fields().size(); field++) {
            if (!target.isWanted(field)) {
                continue;
            }
            OwnField expected = new OwnField(own, target, field);
            int index = expected.findIn(record);
            if (index >= 0) {
                written[index].fill(field, ofField(record.children[index], target, field, expected.shapes(), path));
            } else {
                int missing = field;
                expected.defaultValue().ifPresent(value -> absent.add(ofDefault(value, target, missing, path)));
            }
        }
        Runnable[] defaults = absent.toArray(Runnable[]::new);
        return (in, out) -> {
            target.clear();
            walker.enter(record);
            for (FieldReader field : written) {
                field.read(in);
            }
            walker.leave();
            for (Runnable value : defaults) {
                value.run();
            }
            out.startBytes();
        };
    }

    /** A default is read like any value, but with a walker of its own, so that it takes none of the record's steps. */
    private Runnable ofDefault(OwnField.Default value, FieldValues target, int field, String path) {
        Readers apart = new Readers(unit);
        FieldReader reader = new FieldReader(value.shape(), apart.walker, target);
        reader.fill(field, apart.ofField(value.shape(), target, field, List.of(), path));
        BinaryInput in = new BinaryInput();
        return () -> {
            apart.walker.start(
                    in.pointAt(value.bytes().array(), 0, value.bytes().length()));
            reader.read(in);
        };
    }

    private BinaryReader ofField(Shape shape, FieldValues target, int field, List<Shape> own, String parent) {
        Field declared = target.fields().get(field);
        String path = parent.isEmpty() ? declared.name() : parent + "." + declared.name();
        FieldValues row = target.nested(field);
        return row == null
                ? ofValue(shape, declared.type(), own, path)
                : nullable(
                        shape,
                        branch -> isRecord(branch)
                                ? ofRow(branch, row, own, path)
                                : refuse(branch, SqlType.structOf(row.fields()), path));
    }

    private BinaryReader ofValue(Shape shape, SqlType type, List<Shape> own, String path) {
        return nullable(shape, branch -> {
            if (branch.scalar != null) {
                BinaryReader reader = branch.scalar.readerOf(type, unit);
                return reader == null ? refuse(branch, type, path) : reader;
            }
            if (type.kind() == TypeKind.STRUCT && branch.type == Schema.Type.RECORD) {
                FieldValues members = new FieldValues(type.fields(), field -> true);
                return ofRow(branch, members, own, path).then(members::toStruct);
            }
            if (type.kind() == TypeKind.ARRAY && branch.type == Schema.Type.ARRAY) {
                return ofArray(branch, type.element(), own, path);
            }
            Conversion fromJson = Scalar.fromJson(type);
            return fromJson == null
                    ? refuse(branch, type, path)
                    : ofJson(branch).then(fromJson);
        });
    }

    private BinaryReader ofArray(Shape array, SqlType elementType, List<Shape> own, String path) {
        List<Shape> ownItems = own.stream()
                .flatMap(shape -> shape.branchesOf(Schema.Type.ARRAY).stream())
                .map(shape -> shape.children[0])
                .toList();
        BinaryReader items = ofValue(array.children[0], elementType, ownItems, path);
        ArrayWriter writer = new ArrayWriter(elementType);
        Cell item = new Cell();
        return (in, out) -> {
            Bytes elements = out.startBytes();
            walker.enter(array);
            for (int left = walker.readBlock(in); left > 0; left = left > 1 ? left - 1 : walker.readBlock(in)) {
                items.read(in, item);
                writer.add(item, elements);
            }
            walker.leave();
        };
    }

    private BinaryReader ofJson(Shape shape) {
        JsonbWriter json = new JsonbWriter();
        return (in, out) -> {
            walker.addTo(json.reset(), shape, in);
            json.finish(out.startBytes());
        };
    }

    /** A union fits a type if any of its branches does. The values of the others are bad. */
    private BinaryReader nullable(Shape shape, Function<Shape, BinaryReader> readerOf) {
        int before = mismatches.count();
        List<Shape> fitting = new ArrayList<>();
        BinaryReader reader = byBranch(shape, branch -> {
            if (branch.type == Schema.Type.NULL) {
                return (in, out) -> out.setNull();
            }
            int count = mismatches.count();
            BinaryReader ofBranch = readerOf.apply(branch);
            if (mismatches.count() == count) {
                fitting.add(branch);
            }
            return ofBranch;
        });
        if (!fitting.isEmpty()) {
            mismatches.keep(before);
        }
        return reader;
    }

    private static BinaryReader byBranch(Shape shape, Function<Shape, BinaryReader> readerOf) {
        BinaryReader[] branches = shape.branches().stream().map(readerOf).toArray(BinaryReader[]::new);
        return shape.type == Schema.Type.UNION
                ? (in, out) -> branches[Walker.readIndex(in, branches.length)].read(in, out)
                : branches[0];
    }

    private BinaryReader refuse(Shape shape, SqlType type, String path) {
        SqlException mismatch = mismatches.add(path, shape.describe(), type);
        return (in, out) -> {
            throw mismatch;
        };
    }

    private static boolean isRecord(Shape shape) {
        return shape.type == Schema.Type.RECORD && shape.scalar == null;
    }
}
