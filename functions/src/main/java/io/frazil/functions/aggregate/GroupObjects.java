package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An object for each group that has needed one. It costs nothing until one does. */
final class GroupObjects<T extends GroupObjects.State> implements GroupStore {
    private static final int REFERENCE_BYTES = 8;

    private final Supplier<T> maker;
    private final List<@Nullable T> objects = new ArrayList<>();
    /** The one object that may be changing, and so is not yet counted in {@link #settledBytes}. */
    private @Nullable T edited;

    private long settledBytes;

    GroupObjects(Supplier<T> maker) {
        this.maker = maker;
    }

    /** The object of a group, to be read. */
    @Nullable
    T find(int group) {
        return group < objects.size() ? objects.get(group) : null;
    }

    /** The object of a group, made if need be, which may be changed until the next call. */
    T edit(int group) {
        settle();
        T object = find(group);
        if (object == null) {
            while (objects.size() <= group) {
                objects.add(null);
            }
            object = maker.get();
            objects.set(group, object);
        } else {
            settledBytes -= object.sizeInBytes();
        }
        edited = object;
        return object;
    }

    @Override
    public void ensureCapacity(int groupCount) {
        // The list grows when a group is edited.
    }

    @Override
    public void reset(int group) {
        T object = find(group);
        if (object != null) {
            settle();
            settledBytes -= object.sizeInBytes();
            objects.set(group, null);
        }
    }

    @Override
    public void save(int group, Bytes out) {
        T object = find(group);
        out.appendByte(object == null ? 0 : 1);
        if (object != null) {
            object.save(out);
        }
    }

    @Override
    public void load(int group, ByteReader in) {
        reset(group);
        if (in.readByte() != 0) {
            edit(group).load(in);
        }
    }

    /** What {@link #save} wrote, as an object that belongs to no group. */
    @Nullable
    T read(ByteReader in) {
        if (in.readByte() == 0) {
            return null;
        }
        T object = maker.get();
        object.load(in);
        return object;
    }

    @Override
    public long sizeInBytes() {
        return settledBytes + (edited == null ? 0 : edited.sizeInBytes()) + (long) objects.size() * REFERENCE_BYTES;
    }

    private void settle() {
        if (edited != null) {
            settledBytes += edited.sizeInBytes();
            edited = null;
        }
    }

    /** What a group keeps. */
    interface State {
        void save(Bytes out);

        /** Fills a new object with what {@link #save} wrote. */
        void load(ByteReader in);

        long sizeInBytes();
    }
}
