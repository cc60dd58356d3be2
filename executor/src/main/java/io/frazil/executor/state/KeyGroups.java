package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;
import java.util.stream.IntStream;

/** The adjacent key groups that one of several workers owns. */
public record KeyGroups(int worker, int workers) {
    public static final int COUNT = 256;

    /** Those of a single owner. */
    public static final KeyGroups ALL = new KeyGroups(0, 1);

    private static final Bytes[] NAMES = IntStream.range(0, COUNT)
            .mapToObj(group -> new Bytes(1).appendByte(group))
            .toArray(Bytes[]::new);

    public static byte of(Bytes key) {
        return KeyHash.keyGroup(KeyHash.of(key));
    }

    /** A key group as a key, which must not be changed. */
    static Bytes nameOf(byte keyGroup) {
        return NAMES[Byte.toUnsignedInt(keyGroup)];
    }

    /** The worker that owns a row's key. */
    public static int owner(KeyBatch keys, int row, int workers) {
        return Byte.toUnsignedInt(KeyHash.keyGroup(keys.hash(row))) * workers / COUNT;
    }

    boolean areAll() {
        return workers == 1;
    }

    int first() {
        return firstOf(worker);
    }

    /** One more than the last. */
    int end() {
        return firstOf(worker + 1);
    }

    boolean contain(byte keyGroup) {
        return Byte.toUnsignedInt(keyGroup) * workers / COUNT == worker;
    }

    /** Where the partition with the empty key is kept. Each worker has its own. */
    byte ofEmptyPartition() {
        return areAll() ? of(new Bytes(0)) : (byte) first();
    }

    private int firstOf(int owner) {
        return (owner * COUNT + workers - 1) / workers;
    }
}
