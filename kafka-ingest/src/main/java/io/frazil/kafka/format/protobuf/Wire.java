package io.frazil.kafka.format.protobuf;

import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;

/** Protobuf's encoding: each field is a tag, with its number and wire type, and then a value. */
final class Wire {
    static final int VARINT = 0;
    static final int FIXED64 = 1;
    static final int BYTES = 2;
    static final int FIXED32 = 5;

    private static final int START_GROUP = 3;
    private static final int END_GROUP = 4;
    private static final int TYPE_BITS = 3;

    private Wire() {}

    static long number(long tag) {
        return tag >>> TYPE_BITS;
    }

    static int type(long tag) {
        return (int) tag & ((1 << TYPE_BITS) - 1);
    }

    /** Passes a message, and throws {@link Malformed} unless it and all those in it are well formed. */
    static void check(Message message, BinaryInput in, long length, int depth) {
        if (depth > BinaryInput.MAX_DEPTH) {
            throw BinaryInput.tooDeep();
        }
        int end = endOf(in, length);
        while (in.position() < end) {
            long tag = in.readVarint();
            MessageField field = message.numbered(number(tag));
            if (field == null) {
                skip(tag, in, depth);
            } else {
                check(field, tag, in, depth);
            }
        }
        checkEnd(in, end);
    }

    /** Passes the value that follows a tag. */
    static void skip(long tag, BinaryInput in, int depth) {
        if (number(tag) == 0) {
            throw new Malformed("has a field numbered 0");
        }
        if (type(tag) != START_GROUP) {
            skipValue(type(tag), in);
        } else if (depth >= BinaryInput.MAX_DEPTH) {
            throw BinaryInput.tooDeep();
        } else {
            for (long inner = in.readVarint(); inner != tag - START_GROUP + END_GROUP; inner = in.readVarint()) {
                skip(inner, in, depth + 1);
            }
        }
    }

    private static void check(MessageField field, long tag, BinaryInput in, int depth) {
        Message message = field.message();
        if (type(tag) == BYTES && field.isPackable()) {
            int end = endOf(in, in.readVarint());
            while (in.position() < end) {
                skipValue(field.wireType(), in);
            }
            checkEnd(in, end);
        } else if (type(tag) != field.wireType()) {
            throw new Malformed(
                    "has wire type " + type(tag) + " for field \"" + field.name() + "\", which is " + field.describe());
        } else if (message != null) {
            check(message, in, in.readVarint(), depth + 1);
        } else {
            skipValue(field.wireType(), in);
        }
    }

    private static void skipValue(int type, BinaryInput in) {
        switch (type) {
            case VARINT -> in.readVarint();
            case FIXED64 -> in.skip(Long.BYTES);
            case BYTES -> in.skip(in.readVarint());
            case FIXED32 -> in.skip(Integer.BYTES);
            default -> throw new Malformed("has wire type " + type + " where a field should start");
        }
    }

    private static int endOf(BinaryInput in, long length) {
        in.moveTo(in.skip(length));
        return in.position() + (int) length;
    }

    private static void checkEnd(BinaryInput in, int end) {
        if (in.position() != end) {
            throw new Malformed("has a field that runs past the end of what holds it");
        }
    }
}
