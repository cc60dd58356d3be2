package io.frazil.kafka.format.avro;

import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.Scalar;
import org.apache.avro.Schema;

/**
 * Walks one record after another, and bounds the work that each can cause. Reading a value and skipping it take the
 * same steps, so whether a record is malformed does not depend on the fields that are wanted.
 */
final class Walker {
    /** Nulls and empty records take no bytes, so a few bytes could announce any number of them. */
    private static final int FREE_STEPS = 1 << 16;

    private static final int STEPS_PER_BYTE = 8;
    private static final int MAX_STEPS = 8_000_000;

    private final Scalar keys = Scalars.bytes().asText();
    private int depth;
    private int steps;

    static int readInt(BinaryInput in) {
        long value = in.readZigzag();
        if (value != (int) value) {
            throw new Malformed("has " + value + " where its schema has an int");
        }
        return (int) value;
    }

    static boolean readBoolean(BinaryInput in) {
        byte value = in.array()[in.skip(1)];
        if (value != 0 && value != 1) {
            throw new Malformed("has " + value + " where its schema has a boolean");
        }
        return value == 1;
    }

    /** Reads which of a union's branches or an enum's symbols follows. */
    static int readIndex(BinaryInput in, int count) {
        long index = in.readZigzag();
        if (index < 0 || index >= count) {
            throw new Malformed("has choice " + index + " where its schema has a union or enum of " + count);
        }
        return (int) index;
    }

    void start(BinaryInput in) {
        depth = 0;
        steps = (int) Math.min(MAX_STEPS, FREE_STEPS + (long) STEPS_PER_BYTE * in.remaining());
    }

    /** What {@link #restore} needs to read a value again. */
    long save() {
        return ((long) steps << Integer.SIZE) | depth;
    }

    void restore(long saved) {
        steps = (int) (saved >> Integer.SIZE);
        depth = (int) saved;
    }

    /** Enters a record, array or map. */
    void enter(Shape shape) {
        take(shape.children.length);
        if (++depth > BinaryInput.MAX_DEPTH) {
            throw BinaryInput.tooDeep();
        }
    }

    void leave() {
        depth--;
    }

    /** Starts a block of an array or map, and returns how many items it has; 0 after the last. */
    int readBlock(BinaryInput in) {
        long count = in.readZigzag();
        if (count < 0) {
            in.readZigzag();
            count = -count;
        }
        take(count);
        return (int) count;
    }

    void skip(Shape shape, BinaryInput in) {
        switch (shape.type) {
            case NULL -> {}
            case BOOLEAN -> readBoolean(in);
            case INT -> readInt(in);
            case LONG -> in.readVarint();
            case FLOAT -> in.skip(Float.BYTES);
            case DOUBLE -> in.skip(Double.BYTES);
            case STRING, BYTES -> in.skip(in.readZigzag());
            case FIXED -> in.skip(shape.size);
            case ENUM -> readIndex(in, shape.names.length);
            case UNION -> skip(shape.children[readIndex(in, shape.children.length)], in);
            case RECORD -> skipFields(shape, in);
            case ARRAY, MAP -> skipItems(shape, in);
        }
    }

    /** Adds a value as JSON. A union is the value of its branch. */
    void addTo(JsonbWriter out, Shape shape, BinaryInput in) {
        if (shape.scalar != null) {
            shape.scalar.addTo(out, in);
            return;
        }
        switch (shape.type) {
            case UNION -> addTo(out, shape.children[readIndex(in, shape.children.length)], in);
            case RECORD -> {
                enter(shape);
                out.startObject();
                for (int field = 0; field < shape.children.length; field++) {
                    addTo(out.addString(shape.names[field]), shape.children[field], in);
                }
                out.end();
                leave();
            }
            case ARRAY, MAP -> addItemsTo(out, shape, in);
            default -> out.addNull();
        }
    }

    private void addItemsTo(JsonbWriter out, Shape shape, BinaryInput in) {
        boolean isMap = shape.type == Schema.Type.MAP;
        enter(shape);
        out.start(isMap);
        for (int left = readBlock(in); left > 0; left = left > 1 ? left - 1 : readBlock(in)) {
            if (isMap) {
                keys.addTo(out, in);
            }
            addTo(out, shape.children[0], in);
        }
        out.end();
        leave();
    }

    /** A record that is one SQL value counts as no level, as when it is read. */
    private void skipFields(Shape record, BinaryInput in) {
        if (record.scalar == null) {
            enter(record);
        }
        for (Shape field : record.children) {
            skip(field, in);
        }
        if (record.scalar == null) {
            leave();
        }
    }

    private void skipItems(Shape shape, BinaryInput in) {
        enter(shape);
        for (int left = readBlock(in); left > 0; left = left > 1 ? left - 1 : readBlock(in)) {
            if (shape.type == Schema.Type.MAP) {
                in.skip(in.readZigzag());
            }
            skip(shape.children[0], in);
        }
        leave();
    }

    private void take(long count) {
        if (count < 0 || count > steps) {
            throw new Malformed("announces more items than its bytes can hold, or than the limit of " + MAX_STEPS);
        }
        steps -= (int) count;
    }
}
