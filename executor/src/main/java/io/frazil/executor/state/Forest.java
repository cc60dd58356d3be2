package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * One search tree for each partition, over nodes that are rows of one array. A node has a key, a count, a value and
 * flags, and keeps its number for as long as it lives. The trees are treaps whose priorities are hashes of the node
 * numbers. Whatever is symmetrical takes a <em>side</em>, {@link #BEFORE} or {@link #AFTER}.
 */
final class Forest {
    static final int NONE = 0;
    static final int BEFORE = 0;
    static final int AFTER = 1;

    // The fields of a node. Its two children come first, by side; a long takes two fields.
    private static final int PREFIX = 2;
    private static final int PARENT = 4;
    private static final int PARTITION = 5;
    private static final int COUNT = 6;
    private static final int PLACE = 8;
    private static final int KEY_LENGTH = 10;
    private static final int FLAGS = 11;
    private static final int FIELDS = 12;

    private final Arena arena = new Arena();
    private final IntList vacant = new IntList();
    private int[] nodes = {};
    private int[] roots = {};
    private int nodeLimit = 1;
    private int lastOrder;

    int root(int partition) {
        return partition < roots.length ? roots[partition] : NONE;
    }

    /**
     * The node with this key or, failing that, one of the two between which it belongs; {@link #lastOrder} tells which.
     * Only an empty tree gives {@link #NONE}.
     */
    int search(int partition, Bytes key) {
        long prefix = prefixOf(key);
        int found = NONE;
        int order = 1;
        for (int node = root(partition); node != NONE; node = child(node, order < 0 ? BEFORE : AFTER)) {
            found = node;
            order = Long.compareUnsigned(prefix, getLong(node, PREFIX));
            if (order == 0) {
                long place = getLong(node, PLACE);
                int start = Arena.offset(place);
                order = Arrays.compareUnsigned(
                        key.array(), 0, key.length(), arena.page(place), start, start + get(node, KEY_LENGTH));
                if (order == 0) {
                    break;
                }
            }
        }
        lastOrder = order;
        return found;
    }

    /** How the key last searched for compares with that of the node found. */
    int lastOrder() {
        return lastOrder;
    }

    /** The first or last node of a partition. */
    int end(int partition, int side) {
        int root = root(partition);
        return root == NONE ? NONE : outermost(root, side);
    }

    int neighbor(int node, int side) {
        if (child(node, side) != NONE) {
            return outermost(child(node, side), 1 - side);
        }
        int below = node;
        int above = get(node, PARENT);
        while (above != NONE && child(above, side) == below) {
            below = above;
            above = get(above, PARENT);
        }
        return above;
    }

    /** Adds a node, with no count or flags, right next to {@code anchor}, which is {@link #NONE} in an empty tree. */
    int insert(int partition, int anchor, int side, Bytes key, ByteReader value) {
        int node = allocate();
        set(node, PARTITION, partition);
        set(node, KEY_LENGTH, key.length());
        setLong(node, PREFIX, prefixOf(key));
        setLong(node, PLACE, store(key.array(), 0, key.length(), value));
        if (anchor == NONE) {
            if (partition >= roots.length) {
                roots = Arrays.copyOf(roots, partition + partition / 2 + 4);
            }
            roots[partition] = node;
        } else if (child(anchor, side) == NONE) {
            link(anchor, side, node);
        } else {
            link(outermost(child(anchor, side), 1 - side), 1 - side, node);
        }
        int priority = KeyHash.scatter(node);
        while (get(node, PARENT) != NONE && priority > KeyHash.scatter(get(node, PARENT))) {
            rotateUp(node);
        }
        return node;
    }

    /** Frees a node, which then has no count. */
    void remove(int node) {
        while (child(node, BEFORE) != NONE && child(node, AFTER) != NONE) {
            int before = child(node, BEFORE);
            int after = child(node, AFTER);
            rotateUp(KeyHash.scatter(before) > KeyHash.scatter(after) ? before : after);
        }
        replace(node, child(node, child(node, BEFORE) == NONE ? AFTER : BEFORE));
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
        return arena.memoryBytes() + vacant.memoryBytes() + Integer.BYTES * ((long) nodes.length + roots.length);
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

    private int outermost(int top, int side) {
        int node = top;
        while (child(node, side) != NONE) {
            node = child(node, side);
        }
        return node;
    }

    private void rotateUp(int node) {
        int parent = get(node, PARENT);
        int side = sideOf(node, parent);
        replace(parent, node);
        link(parent, side, child(node, 1 - side));
        link(node, 1 - side, parent);
    }

    /** Hangs {@code replacement} where {@code node} hangs. */
    private void replace(int node, int replacement) {
        int parent = get(node, PARENT);
        if (parent != NONE) {
            link(parent, sideOf(node, parent), replacement);
        } else {
            roots[partition(node)] = replacement;
            set(replacement, PARENT, NONE);
        }
    }

    /** {@link #NONE} has a row of its own, which is written here and never read. */
    private void link(int parent, int side, int node) {
        set(parent, side, node);
        set(node, PARENT, parent);
    }

    private int sideOf(int node, int parent) {
        return child(parent, BEFORE) == node ? BEFORE : AFTER;
    }

    private int child(int node, int side) {
        return get(node, side);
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
