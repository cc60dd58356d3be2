package io.frazil.executor.state;

import static io.frazil.executor.state.Forest.NONE;

import io.frazil.core.bytes.IntList;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The blocks of {@link BlockTrees}, each named by its offset in one array. A block is a short list of <em>slots</em>. A
 * slot holds a node, the prefix of that node's key and, unless the block is a leaf, the child whose first node that is.
 */
final class Blocks {
    static final int WIDEST = 32;

    /** Most partitions have few entries, so a block starts small. */
    private static final int[] CAPACITIES = {1, 4, 12, WIDEST};

    // The header's two longs: the size class above the size, and the parent. Then two longs for each slot: the prefix,
    // and the child above the node.
    private static final int PARENT = 1;
    private static final int HEADER = 2;
    private static final int SLOT = 2;

    private final IntList[] vacant =
            Stream.generate(IntList::new).limit(CAPACITIES.length).toArray(IntList[]::new);
    private long[] longs = {};
    private int used = 1;

    int allocateSmallest() {
        return allocate(0);
    }

    int allocateWidest() {
        return allocate(CAPACITIES.length - 1);
    }

    int allocateWiderThan(int block) {
        return allocate(sizeClass(block) + 1);
    }

    void free(int block) {
        vacant[sizeClass(block)].add(block);
    }

    int size(int block) {
        return (int) longs[block];
    }

    boolean isFull(int block) {
        return size(block) == CAPACITIES[sizeClass(block)];
    }

    int parent(int block) {
        return (int) longs[block + PARENT];
    }

    void setParent(int block, int parent) {
        longs[block + PARENT] = parent;
    }

    long prefix(int block, int slot) {
        return longs[offset(block, slot)];
    }

    int node(int block, int slot) {
        return (int) longs[offset(block, slot) + 1];
    }

    /** {@link Forest#NONE} in a leaf. */
    int child(int block, int slot) {
        return (int) (longs[offset(block, slot) + 1] >>> 32);
    }

    int slotOfNode(int block, int node) {
        int slot = size(block) - 1;
        while (node(block, slot) != node) {
            slot--;
        }
        return slot;
    }

    int slotInParent(int block) {
        int parent = parent(block);
        int slot = size(parent) - 1;
        while (child(parent, slot) != block) {
            slot--;
        }
        return slot;
    }

    void set(int block, int slot, long prefix, int node, int child) {
        longs[offset(block, slot)] = prefix;
        longs[offset(block, slot) + 1] = ((long) child << 32) | node;
    }

    /** Makes room for a slot, which the caller sets. */
    void open(int block, int slot) {
        System.arraycopy(longs, offset(block, slot), longs, offset(block, slot + 1), (size(block) - slot) * SLOT);
        longs[block]++;
    }

    void close(int block, int slot) {
        longs[block]--;
        System.arraycopy(longs, offset(block, slot + 1), longs, offset(block, slot), (size(block) - slot) * SLOT);
    }

    /** Moves the slots from {@code first} on to the end of another block. */
    void moveTail(int block, int first, int target) {
        int count = size(block) - first;
        System.arraycopy(longs, offset(block, first), longs, offset(target, size(target)), count * SLOT);
        longs[block] -= count;
        longs[target] += count;
    }

    long memoryBytes() {
        return (long) Long.BYTES * longs.length;
    }

    private static int offset(int block, int slot) {
        return block + HEADER + slot * SLOT;
    }

    private int sizeClass(int block) {
        return (int) (longs[block] >>> 32);
    }

    private int allocate(int sizeClass) {
        int block = used;
        if (vacant[sizeClass].isEmpty()) {
            used = Math.addExact(block, offset(0, CAPACITIES[sizeClass]));
            if (used > longs.length) {
                longs = Arrays.copyOf(longs, Math.addExact(used, used / 2));
            }
        } else {
            block = vacant[sizeClass].removeLast();
        }
        longs[block] = (long) sizeClass << 32;
        setParent(block, NONE);
        return block;
    }
}
