package io.frazil.kafka.format.avro;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.BinaryReader;
import java.util.Arrays;

/** Reads one field of a writer's record into the fields that it fills: usually one or none, but more through aliases. */
final class FieldReader {
    private final Shape shape;
    private final Walker walker;
    private final FieldValues target;
    private Filled[] filled = {};

    private record Filled(int field, BinaryReader reader) {}

    FieldReader(Shape shape, Walker walker, FieldValues target) {
        this.shape = shape;
        this.walker = walker;
        this.target = target;
    }

    void fill(int field, BinaryReader reader) {
        filled = Arrays.copyOf(filled, filled.length + 1);
        filled[filled.length - 1] = new Filled(field, reader);
    }

    void read(BinaryInput in) {
        int start = in.position();
        long saved = walker.save();
        boolean passed = false;
        for (Filled each : filled) {
            in.moveTo(start);
            walker.restore(saved);
            passed = read(in, each);
        }
        if (!passed) {
            in.moveTo(start);
            walker.restore(saved);
            walker.skip(shape, in);
        }
    }

    private boolean read(BinaryInput in, Filled each) {
        try {
            each.reader.read(in, target.cell(each.field));
            target.setProblem(each.field, null);
            return true;
        } catch (SqlException e) {
            target.setProblem(each.field, FieldValues.describe("the record's value", e));
            return false;
        }
    }
}
