package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/** Bytes that a group keeps. */
final class Buffer implements GroupObjects.State {
    private static final int OBJECT_BYTES = 56;

    private final Bytes bytes = new Bytes(0);

    Bytes bytes() {
        return bytes;
    }

    @Override
    public void save(Bytes out) {
        out.appendVarint(bytes.length()).append(bytes);
    }

    @Override
    public void load(ByteReader in) {
        int length = (int) in.readVarint();
        bytes.set(in.array(), in.skip(length), length);
    }

    @Override
    public long sizeInBytes() {
        return OBJECT_BYTES + (long) bytes.array().length;
    }
}
