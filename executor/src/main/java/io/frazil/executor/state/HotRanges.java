package io.frazil.executor.state;

import static io.frazil.executor.state.Forest.AFTER;
import static io.frazil.executor.state.Forest.BEFORE;
import static io.frazil.executor.state.Forest.NONE;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryCursor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hot part of an {@link OrderedState}, which reads cold entries as they are needed.
 *
 * <p>The <em>gap</em> on either side of a node is <em>known</em> if no live cold entry lies in it. Crossing an unknown
 * gap reads a few entries from it. A node without a count is a <em>fence</em>: it is not an entry, and stays only while
 * it parts a known gap from an unknown one. So deleted entries are never walked over twice.
 *
 * <p>A cold value is the length of the partition's key and the count, as varints, and then the entry's value.
 */
final class HotRanges {
    // A node's flags. The first two, shifted by side, say that its gaps are known.
    private static final int KNOWN = 1;
    private static final int STORED = 4;

    private static final int READ_AHEAD_ENTRIES = 32;
    private static final int READ_AHEAD_BYTES = 1 << 16;
    private static final int MOST_KEPT_BYTES = 1 << 12;
    private static final byte[] NO_BYTES = {};

    /** The usual bytes of a cold entry's key group, partition length and count. */
    private static final int ENTRY_OVERHEAD = 3;

    private final ColdEntries cold;
    private final Size size;
    private final List<OrderedCursor> cursors;
    private final KeyTable partitions = new KeyTable();
    private final Forest forest = new Forest();
    private final EntrySet changed = new EntrySet();
    private final Bytes coldKey = new Bytes();
    private final Bytes coldValue = new Bytes();
    private final Bytes loadedKey = new Bytes();
    private final ByteReader reader = new ByteReader();
    /** For each partition without nodes, whether its one gap is known. */
    private boolean[] knownEmpty = {};

    private byte[] keyGroups = {};

    KeyedState.@Nullable Listener listener;

    HotRanges(ColdEntries cold, List<OrderedCursor> cursors, Size size, KeyedState.@Nullable Listener listener) {
        this.size = size;
        this.listener = listener;
        this.cold = cold;
        this.cursors = cursors;
    }

    KeyTable partitions() {
        return partitions;
    }

    Forest forest() {
        return forest;
    }

    /** A partition's number, or {@link KeyTable#NONE} if it is certain to be empty and is not {@code needed}. */
    int partition(Bytes key, int hash, byte keyGroup, boolean needed) {
        int partition = partitions.find(key.array(), 0, key.length(), hash);
        if (partition != KeyTable.NONE) {
            return partition;
        }
        boolean mayBeCold = cold.mayHave(key.array(), 0, key.length(), hash);
        if (needed || mayBeCold) {
            partition = partitions.add(key.array(), 0, key.length(), hash);
            if (partition >= knownEmpty.length) {
                knownEmpty = Arrays.copyOf(knownEmpty, 2 * partition + 8);
                keyGroups = Arrays.copyOf(keyGroups, knownEmpty.length);
            }
            keyGroups[partition] = keyGroup;
            knownEmpty[partition] = !mayBeCold;
        }
        return partition;
    }

    /**
     * The entry with this key, or {@link Forest#NONE}.
     *
     * @param valueIfAbsent if given, an absent entry is made with this value, and the caller must set its count
     */
    int find(int partition, Bytes key, @Nullable ByteReader valueIfAbsent) {
        int near = forest.search(partition, key);
        int order = forest.lastOrder();
        if (order == 0) {
            if (forest.count(near) == 0) {
                if (valueIfAbsent == null) {
                    return NONE;
                }
                forest.setValue(near, valueIfAbsent);
            }
            return near;
        }
        int side = order < 0 ? BEFORE : AFTER;
        boolean known = isKnown(partition, near, side);
        if (!known && cold.get(coldPrefixOf(partition).append(key), coldValue)) {
            return insertStored(partition, near, side, key, coldValue);
        }
        if (valueIfAbsent == null) {
            return NONE;
        }
        int node = forest.insert(partition, near, side, key, valueIfAbsent);
        forest.setFlag(node, (KNOWN << BEFORE) | (KNOWN << AFTER), known);
        return node;
    }

    /** The nearest entry to one side of a key, or with that key if {@code inclusive}; or {@link Forest#NONE}. */
    int seek(int partition, Bytes key, int side, boolean inclusive) {
        int near = forest.search(partition, key);
        int order = forest.lastOrder();
        if (order != 0) {
            int keySide = order < 0 ? BEFORE : AFTER;
            if (isKnown(partition, near, keySide)) {
                boolean isAnswer = near != NONE && keySide != side && forest.count(near) != 0;
                return isAnswer ? near : step(partition, near, side);
            }
            // Reading starts at the key, not at the gap's edge, which may be any number of entries away.
            near = find(partition, key, reader.reset(NO_BYTES, 0, 0));
        }
        return inclusive && forest.count(near) != 0 ? near : step(partition, near, side);
    }

    /** The next entry to one side of a node or, from {@link Forest#NONE}, the first entry in that direction. */
    int step(int partition, int from, int side) {
        int node = from;
        while (true) {
            int next = adjacent(partition, node, side);
            boolean known = node == NONE ? isKnown(partition, next, 1 - side) : isKnown(partition, node, side);
            if (!known) {
                readGap(partition, node, next, side);
                removeIfIdleFence(next);
                next = adjacent(partition, node, side);
            }
            removeIfIdleFence(node);
            if (next == NONE || forest.count(next) != 0) {
                return next;
            }
            node = next;
        }
    }

    /** A count of zero removes the entry. */
    void setCount(int node, long count) {
        if ((count == 0) != (forest.count(node) == 0)) {
            noteArrivalOrRemoval(node, count != 0);
        }
        forest.setCount(node, count);
        if (count != 0) {
            changed.add(node);
            return;
        }
        if (forest.hasFlag(node, STORED)) {
            cold.delete(coldKeyOf(node));
            forest.setFlag(node, STORED, false);
        }
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).leave(node);
        }
        int partition = forest.partition(node);
        removeIfIdleFence(node);
        if (cold.areAllHot() && forest.isEmpty(partition)) {
            partitions.remove(partition);
            for (int i = 0; i < cursors.size(); i++) {
                cursors.get(i).leavePartition(partition);
            }
        }
    }

    private void noteArrivalOrRemoval(int node, boolean arrives) {
        int partition = forest.partition(node);
        ByteReader partitionKey = partitions.key(partition);
        long bytes = (long) ENTRY_OVERHEAD + partitionKey.remaining() + forest.length(node);
        size.add(arrives ? bytes : -bytes);
        if (arrives && listener != null) {
            boolean mayBeFirst = !isEntry(forest.neighbor(node, BEFORE)) && !isEntry(forest.neighbor(node, AFTER));
            listener.added(keyGroups[partition], partitionKey, forest.key(node, reader), mayBeFirst);
        }
    }

    private boolean isEntry(int node) {
        return node != NONE && forest.count(node) != 0;
    }

    void setValue(int node, ByteReader value) {
        size.add((long) value.remaining() - forest.value(node, reader).remaining());
        forest.setValue(node, value);
        changed.add(node);
    }

    void loadUnlessHot(Bytes storedKey, Bytes storedValue) {
        int keyStart = 1 + (int) reader.reset(storedValue).readVarint();
        loadedKey.set(storedKey.array(), 1, keyStart - 1);
        int partition = partition(loadedKey, KeyHash.of(loadedKey), storedKey.byteAt(0), true);
        loadedKey.set(storedKey.array(), keyStart, storedKey.length() - keyStart);
        int near = forest.search(partition, loadedKey);
        if (forest.lastOrder() != 0) {
            insertStored(partition, near, forest.lastOrder() < 0 ? BEFORE : AFTER, loadedKey, storedValue);
        }
    }

    /**
     * Takes over the first node of a partition from ranges that have been written and are being dropped, if they know that
     * nothing comes before it. A partition that is used as a queue would otherwise be read again from its start, across
     * all that has been deleted, after each eviction.
     */
    void keepFront(HotRanges old, int oldPartition) {
        int front = old.forest.end(oldPartition, BEFORE);
        if (front == NONE
                || !old.forest.hasFlag(front, KNOWN << BEFORE)
                || old.forest.length(front) > MOST_KEPT_BYTES) {
            return;
        }
        old.partitions.appendKey(oldPartition, loadedKey.clear());
        int partition = partition(loadedKey, KeyHash.of(loadedKey), old.keyGroups[oldPartition], true);
        if (forest.isEmpty(partition)) {
            old.forest.appendKey(front, loadedKey.clear());
            int node = forest.insert(partition, NONE, AFTER, loadedKey, old.forest.value(front, reader));
            forest.setCount(node, old.forest.count(front));
            forest.setFlag(node, STORED, old.forest.hasFlag(front, STORED));
            forest.setFlag(node, KNOWN << BEFORE, true);
        }
    }

    /** Writes up to {@code most} changed entries, and returns how many. */
    int writeChanges(int most) {
        int count = Math.min(most, changed.size());
        for (int i = changed.size() - count; i < changed.size(); i++) {
            int node = changed.get(i);
            if (forest.count(node) != 0) {
                int partitionLength = partitions.key(forest.partition(node)).remaining();
                coldValue.clear().appendVarint(partitionLength).appendSignedVarint(forest.count(node));
                forest.value(node, reader);
                coldValue.append(reader.array(), reader.position(), reader.remaining());
                cold.put(coldKeyOf(node), coldValue);
                forest.setFlag(node, STORED, true);
            }
        }
        changed.removeLast(count);
        cold.finishWriting();
        return count;
    }

    long memoryBytes() {
        return partitions.memoryBytes() + forest.memoryBytes() + changed.memoryBytes() + 2L * keyGroups.length;
    }

    private int adjacent(int partition, int node, int side) {
        return node == NONE ? forest.end(partition, 1 - side) : forest.neighbor(node, side);
    }

    /** Whether the gap to one side of a node is known. {@link Forest#NONE} stands for a partition without nodes. */
    private boolean isKnown(int partition, int node, int side) {
        return cold.areAllHot() || (node == NONE ? knownEmpty[partition] : forest.hasFlag(node, KNOWN << side));
    }

    /** Reads entries of the gap between two nodes, from the near end, until at least the first part of it is known. */
    private void readGap(int partition, int near, int far, int side) {
        int low = side == AFTER ? near : far;
        int high = side == AFTER ? far : near;
        byte[] prefix = coldPrefixOf(partition).toArray();
        byte[] from = low == NONE ? prefix : coldKeyOf(low).appendByte(0).toArray();
        byte[] to = high == NONE ? endOfPrefix(prefix) : coldKeyOf(high).toArray();
        int last = near;
        int entries = 0;
        long bytes = 0;
        try (EntryCursor cursor = cold.scan(from, to, side == BEFORE)) {
            while (cursor.next()) {
                if (cold.isDeleted(cursor.key())) {
                    continue;
                }
                if (entries++ == READ_AHEAD_ENTRIES || bytes > READ_AHEAD_BYTES) {
                    return;
                }
                loadedKey.set(cursor.key().array(), prefix.length, cursor.key().length() - prefix.length);
                int node = last == NONE
                        ? insertStored(partition, far, 1 - side, loadedKey, cursor.value())
                        : insertStored(partition, last, side, loadedKey, cursor.value());
                markKnown(partition, last, node, side);
                last = node;
                bytes += loadedKey.length() + cursor.value().length();
            }
        }
        markKnown(partition, last, far, side);
    }

    private void markKnown(int partition, int near, int far, int side) {
        if (near != NONE) {
            forest.setFlag(near, KNOWN << side, true);
        }
        if (far != NONE) {
            forest.setFlag(far, KNOWN << (1 - side), true);
        }
        if (near == NONE && far == NONE) {
            knownEmpty[partition] = true;
        }
    }

    private int insertStored(int partition, int anchor, int side, Bytes key, Bytes storedValue) {
        reader.reset(storedValue).readVarint();
        long count = reader.readSignedVarint();
        int node = forest.insert(partition, anchor, side, key, reader);
        forest.setCount(node, count);
        forest.setFlag(node, STORED, true);
        return node;
    }

    private void removeIfIdleFence(int node) {
        if (node != NONE && forest.count(node) == 0) {
            int partition = forest.partition(node);
            boolean known = isKnown(partition, node, BEFORE);
            if (known == isKnown(partition, node, AFTER)) {
                knownEmpty[partition] = known;
                forest.remove(node);
            }
        }
    }

    private Bytes coldKeyOf(int node) {
        return forest.appendKey(node, coldPrefixOf(forest.partition(node)));
    }

    private Bytes coldPrefixOf(int partition) {
        return partitions.appendKey(partition, coldKey.clear().appendByte(keyGroups[partition]));
    }

    /** The least key after all that start with {@code prefix}, or null if there is none. */
    private static byte @Nullable [] endOfPrefix(byte[] prefix) {
        for (int length = prefix.length; length > 0; length--) {
            if (prefix[length - 1] != (byte) 0xff) {
                byte[] end = Arrays.copyOf(prefix, length);
                end[length - 1]++;
                return end;
            }
        }
        return null;
    }
}
