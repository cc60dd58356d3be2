package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.bytes.IntList;
import java.util.Arrays;

/**
 * One search tree for each partition, over nodes that are rows of one array. A node has a key, a count, a value and
 * flags, and keeps its number for as long as it lives. The trees are wide, so that a search among a million nodes misses
 * the processor's cache only a few times. Whatever is symmetrical takes a <em>side</em>, {@link #BEFORE} or {@link
 * #AFTER}.
 */
final class Forest {
    static final int NONE = 0;
    static final int BEFORE = 0;
    static final int AFTER = 1;

    // The fields of a node. A long takes two.
    private static final int COUNT = 0;
    private static final int PLACE = 2;
    private static final int KEY_LENGTH = 4;
    private static final int PARTITION = 5;
    private static final int FLAGS = 6;
    private static final int FIELDS = 7;

    private final Blocks blocks = new Blocks();
    private final BlockTrees trees = new BlockTrees(blocks);
    private final Arena arena = new Arena();
    private final IntList vacant = new IntList();
    private int[] nodes = {};
    private int nodeLimit = 1;
    private int lastOrder;

    boolean isEmpty(int partition) {
        return trees.root(partition) == NONE;
    }

    /**
     * The node with this key or, failing that, one of the two between which it belongs; {@link #lastOrder} tells which.
     * Only an empty tree gives {@link #NONE}.
     */
    int search(int partition, Bytes key) {
        long prefix = prefixOf(key);
        int block = trees.root(partition);
        int found = NONE;
        lastOrder = 1;
        while (block != NONE && lastOrder > 0) {
            // Below the root, the first slot is the one that was found in the block above.
            int slot = lastSlotUpTo(block, found == NONE ? 0 : 1, prefix, key);
            if (slot < 0) {
                lastOrder = -1;
                return blocks.node(block, 0);
            }
            found = blocks.node(block, slot);
            block = blocks.child(block, slot);
        }
        return found;
    }

    /** How the key last searched for compares with that of the node found. */
    int lastOrder() {
        return lastOrder;
    }

    /** The first or last node of a partition. */
    int end(int partition, int side) {
        return isEmpty(partition) ? NONE : trees.outermost(trees.root(partition), side);
    }

    int neighbor(int node, int side) {
        return trees.neighbor(node, side);
    }

    /** Adds a node, with no count or flags, right next to {@code anchor}, which is {@link #NONE} in an empty tree. */
    int insert(int partition, int anchor, int side, Bytes key, ByteReader value) {
        int node = allocate();
        set(node, PARTITION, partition);
        set(node, KEY_LENGTH, key.length());
        setLong(node, PLACE, store(key.array(), 0, key.length(), value));
        trees.insert(partition, anchor, side, node, prefixOf(key));
        return node;
    }

    /** Frees a node, which then has no count. */
    void remove(int node) {
        trees.remove(partition(node), node);
        arena.free(getLong(node, PLACE));
        Arrays.fill(nodes, node * FIELDS, (node + 1) * FIELDS, 0);
        vacant.add(node);
    }

    int partition(int node) {
        return get(node, PARTITION);
    }

    long count(int node) {
        return getLong(node, COUNT);
    }

    void setCount(int node, long count) {
        setLong(node, COUNT, count);
    }

    boolean hasFlag(int node, int flag) {
        return (get(node, FLAGS) & flag) != 0;
    }

    void setFlag(int node, int flag, boolean on) {
        set(node, FLAGS, on ? get(node, FLAGS) | flag : get(node, FLAGS) & ~flag);
    }

    ByteReader key(int node, ByteReader reader) {
        long place = getLong(node, PLACE);
        return reader.reset(arena.page(place), Arena.offset(place), get(node, KEY_LENGTH));
    }

    Bytes appendKey(int node, Bytes out) {
        long place = getLong(node, PLACE);
        return out.append(arena.page(place), Arena.offset(place), get(node, KEY_LENGTH));
    }

    ByteReader value(int node, ByteReader reader) {
        arena.read(getLong(node, PLACE), reader).skip(get(node, KEY_LENGTH));
        return reader;
    }

    /** The length of the key and the value together. */
    int length(int node) {
        return arena.length(getLong(node, PLACE));
    }

    void setValue(int node, ByteReader value) {
        long old = getLong(node, PLACE);
        int keyLength = get(node, KEY_LENGTH);
        if (arena.length(old) == keyLength + value.remaining()) {
            copy(value, old, keyLength);
        } else {
            setLong(node, PLACE, store(arena.page(old), Arena.offset(old), keyLength, value));
            arena.free(old);
        }
    }

    long memoryBytes() {
        return arena.memoryBytes() + vacant.memoryBytes() + trees.memoryBytes() + (long) Integer.BYTES * nodes.length;
    }

    /** The last slot whose key is not after this one, or {@code first - 1}. If it is equal, so is {@link #lastOrder}. */
    private int lastSlotUpTo(int block, int first, long prefix, Bytes key) {
        int low = first;
        int high = blocks.size(block) - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Long.compareUnsigned(prefix, blocks.prefix(block, middle));
            if (order == 0) {
                order = compare(key, blocks.node(block, middle));
            }
            if (order == 0) {
                lastOrder = 0;
                return middle;
            } else if (order < 0) {
                high = middle - 1;
            } else {
                low = middle + 1;
            }
        }
        return high;
    }

    private int compare(Bytes key, int node) {
        long place = getLong(node, PLACE);
        int start = Arena.offset(place);
        return Arrays.compareUnsigned(
                key.array(), 0, key.length(), arena.page(place), start, start + get(node, KEY_LENGTH));
    }

    /** The first eight bytes, padded with zeros, which decide most comparisons without a visit to the arena. */
    private static long prefixOf(Bytes key) {
        if (key.length() >= Long.BYTES) {
            return Bytes.longAt(key.array(), 0);
        }
        long prefix = 0;
        for (int i = 0; i < key.length(); i++) {
            prefix |= (key.byteAt(i) & 0xffL) << (56 - 8 * i);
        }
        return prefix;
    }

    private long store(byte[] key, int keyOffset, int keyLength, ByteReader value) {
        long place = arena.allocate(keyLength + value.remaining());
        System.arraycopy(key, keyOffset, arena.page(place), Arena.offset(place), keyLength);
        copy(value, place, keyLength);
        return place;
    }

    private void copy(ByteReader value, long place, int at) {
        System.arraycopy(
                value.array(), value.position(), arena.page(place), Arena.offset(place) + at, value.remaining());
    }

    private int allocate() {
        if (!vacant.isEmpty()) {
            return vacant.removeLast();
        }
        if ((nodeLimit + 1) * FIELDS > nodes.length) {
            nodes = Arrays.copyOf(nodes, Math.multiplyExact(nodeLimit + nodeLimit / 2 + 4, FIELDS));
        }
        return nodeLimit++;
    }

    private int get(int node, int field) {
        return nodes[node * FIELDS + field];
    }

    private void set(int node, int field, int value) {
        nodes[node * FIELDS + field] = value;
    }

    private long getLong(int node, int field) {
        return ((long) get(node, field) << 32) | Integer.toUnsignedLong(get(node, field + 1));
    }

    private void setLong(int node, int field, long value) {
        set(node, field, (int) (value >>> 32));
        set(node, field + 1, (int) value);
    }
}
