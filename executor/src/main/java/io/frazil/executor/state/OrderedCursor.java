package io.frazil.executor.state;

import static io.frazil.executor.state.Forest.AFTER;
import static io.frazil.executor.state.Forest.BEFORE;
import static io.frazil.executor.state.Forest.NONE;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/**
 * A position in one partition of an {@link OrderedState}, through which entries are read and changed.
 *
 * <p>A move returns whether it found an entry; after false the cursor has no position until the next seek. The position
 * is a key, so it outlasts eviction and any change by any cursor: if its entry is removed, {@link #next} and {@link
 * #previous} go on from where it was. The readers that it returns are its own, and are valid until the state's next
 * change.
 */
public final class OrderedCursor {
    private static final Bytes NO_VALUE = new Bytes(0);

    private final Bytes partitionKey = new Bytes();
    /** The position, while {@link #detached}. */
    private final Bytes savedKey = new Bytes();

    private final ByteReader keyReader = new ByteReader();
    private final ByteReader valueReader = new ByteReader();
    private final ByteReader newValue = new ByteReader();
    private HotRanges ranges;
    private int partitionHash = KeyHash.of(partitionKey);
    private byte keyGroup;
    private int partition = KeyTable.NONE;
    private int node = NONE;
    private boolean detached;

    OrderedCursor(HotRanges ranges, byte keyGroupOfEmptyPartition) {
        this.ranges = ranges;
        keyGroup = keyGroupOfEmptyPartition;
    }

    /** Turns to a partition. A new cursor is in the one whose key is empty. */
    public OrderedCursor open(Bytes key) {
        return open(key.array(), 0, key.length(), KeyHash.of(key));
    }

    public OrderedCursor open(KeyBatch keys, int row) {
        return open(keys.array(), keys.offset(row), keys.length(row), keys.hash(row));
    }

    /** Turns to a partition that is kept in the key group of a shorter key, to which it belongs. */
    public OrderedCursor open(KeyBatch keys, KeyBatch owners, int row) {
        open(keys, row);
        keyGroup = KeyHash.keyGroup(owners.hash(row));
        return this;
    }

    OrderedCursor open(Bytes key, byte group) {
        open(key);
        keyGroup = group;
        return this;
    }

    /** Turns to a partition that all keys of one key group have in common. */
    public OrderedCursor openKeyGroup(byte group) {
        return open(KeyGroups.nameOf(group), group);
    }

    /** Takes the partition and position of another cursor of the same state. */
    public OrderedCursor copy(OrderedCursor other) {
        partitionKey.set(other.partitionKey);
        partitionHash = other.partitionHash;
        keyGroup = other.keyGroup;
        partition = other.partition;
        node = other.node;
        detached = other.detached;
        if (detached) {
            savedKey.set(other.savedKey);
        }
        return this;
    }

    public boolean first() {
        return arriveAt(findPartition(false) ? ranges.step(partition, NONE, AFTER) : NONE);
    }

    public boolean last() {
        return arriveAt(findPartition(false) ? ranges.step(partition, NONE, BEFORE) : NONE);
    }

    /** Moves to the entry with exactly this key. */
    public boolean find(Bytes key) {
        return arriveAt(findPartition(false) ? ranges.find(partition, key, null) : NONE);
    }

    /** Moves to the first entry at or after {@code key}. */
    public boolean ceiling(Bytes key) {
        return seek(key, AFTER, true);
    }

    /** Moves to the first entry after {@code key}. */
    public boolean higher(Bytes key) {
        return seek(key, AFTER, false);
    }

    /** Moves to the last entry at or before {@code key}. */
    public boolean floor(Bytes key) {
        return seek(key, BEFORE, true);
    }

    /** Moves to the last entry before {@code key}. */
    public boolean lower(Bytes key) {
        return seek(key, BEFORE, false);
    }

    public boolean next() {
        return step(AFTER);
    }

    public boolean previous() {
        return step(BEFORE);
    }

    public ByteReader key() {
        return detached ? keyReader.reset(savedKey) : ranges.forest().key(entry(), keyReader);
    }

    /** Replaces the content of {@code target} with the key, and returns it. */
    public Bytes key(Bytes target) {
        ByteReader key = key();
        return target.set(key.array(), key.position(), key.remaining());
    }

    public long count() {
        int entry = entry();
        return ranges.forest().count(entry);
    }

    public ByteReader value() {
        int entry = entry();
        return ranges.forest().value(entry, valueReader);
    }

    /** As {@link #add(Bytes, Bytes, long)}, for entries without values. */
    public long add(Bytes key, long weight) {
        return add(key, NO_VALUE, weight);
    }

    /**
     * Adds a weight, which is not zero, to a key's count, moves there, and returns the new count. A count that reaches
     * zero removes the entry.
     *
     * @param value for a new entry; an existing one keeps its own
     */
    public long add(Bytes key, Bytes value, long weight) {
        findPartition(true);
        arriveAt(ranges.find(partition, key, newValue.reset(value)));
        long count = count() + weight;
        ranges.setCount(node, count);
        return count;
    }

    /** Gives a key this value and a count of one, and moves there. */
    public void put(Bytes key, Bytes value) {
        findPartition(true);
        arriveAt(ranges.find(partition, key, newValue.reset(value)));
        if (count() != 0) {
            setValue(value);
        }
        ranges.setCount(node, 1);
    }

    /** Zero removes the entry. */
    public void setCount(long count) {
        ranges.setCount(entry(), count);
    }

    public void setValue(Bytes value) {
        ranges.setValue(entry(), newValue.reset(value));
    }

    public void remove() {
        setCount(0);
    }

    /** The node is about to stop being an entry. */
    void leave(int leftNode) {
        if (node == leftNode && node != NONE) {
            ranges.forest().appendKey(node, savedKey.clear());
            node = NONE;
            detached = true;
        }
    }

    void leavePartition(int leftPartition) {
        if (partition == leftPartition) {
            partition = KeyTable.NONE;
        }
    }

    void moveTo(HotRanges newRanges) {
        if (partition != KeyTable.NONE) {
            newRanges.keepFront(ranges, partition);
        }
        leave(node);
        partition = KeyTable.NONE;
        ranges = newRanges;
    }

    private OrderedCursor open(byte[] key, int offset, int length, int hash) {
        partitionKey.set(key, offset, length);
        partitionHash = hash;
        keyGroup = KeyHash.keyGroup(hash);
        partition = KeyTable.NONE;
        arriveAt(NONE);
        return this;
    }

    private boolean findPartition(boolean needed) {
        if (partition == KeyTable.NONE) {
            partition = ranges.partition(partitionKey, partitionHash, keyGroup, needed);
        }
        return partition != KeyTable.NONE;
    }

    private boolean seek(Bytes key, int side, boolean inclusive) {
        return arriveAt(findPartition(false) ? ranges.seek(partition, key, side, inclusive) : NONE);
    }

    private boolean step(int side) {
        return detached ? seek(savedKey, side, false) : arriveAt(ranges.step(partition, entry(), side));
    }

    private boolean arriveAt(int found) {
        node = found;
        detached = false;
        return found != NONE;
    }

    private int entry() {
        if (node == NONE && !(detached && find(savedKey))) {
            throw new IllegalStateException("the cursor is not at an entry");
        }
        return node;
    }
}
