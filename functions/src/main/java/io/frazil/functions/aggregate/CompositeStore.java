package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/** State that is made of other stores. They are saved in the order in which they were kept, so that order is a format. */
abstract class CompositeStore implements GroupStore {
    private GroupStore[] parts = {};

    /** Makes {@code part} a part of this store, and returns it. */
    final <T extends GroupStore> T keep(T part) {
        parts = Arrays.copyOf(parts, parts.length + 1);
        parts[parts.length - 1] = part;
        return part;
    }

    @Override
    public final void ensureCapacity(int groupCount) {
        for (GroupStore part : parts) {
            part.ensureCapacity(groupCount);
        }
    }

    @Override
    public final void reset(int group) {
        for (GroupStore part : parts) {
            part.reset(group);
        }
    }

    @Override
    public final void save(int group, Bytes out) {
        for (GroupStore part : parts) {
            part.save(group, out);
        }
    }

    @Override
    public final void load(int group, ByteReader in) {
        for (GroupStore part : parts) {
            part.load(group, in);
        }
    }

    @Override
    public final long sizeInBytes() {
        long size = 0;
        for (GroupStore part : parts) {
            size += part.sizeInBytes();
        }
        return size;
    }
}
