package io.frazil.executor.state;

import static io.frazil.executor.state.Blocks.WIDEST;
import static io.frazil.executor.state.Forest.AFTER;
import static io.frazil.executor.state.Forest.NONE;

import java.util.Arrays;

/**
 * Keeps each partition's nodes in sequence, as the leaves of a B+-tree of {@link Blocks}. It is told where a node goes,
 * and never compares keys.
 *
 * <p>Only a leaf that is also the root can be narrower than the widest block. A sparse block is merged with a sibling
 * that has room, and never borrows from one.
 */
final class BlockTrees {
    private static final int HALF = WIDEST / 2;
    private static final int SPARSE = WIDEST / 4;

    private final Blocks blocks;
    private int[] roots = {};
    private int[] leaves = {};

    BlockTrees(Blocks blocks) {
        this.blocks = blocks;
    }

    /** The root block, or {@link Forest#NONE} if the partition has no nodes. */
    int root(int partition) {
        return partition < roots.length ? roots[partition] : NONE;
    }

    /** The first or last node below a block. */
    int outermost(int top, int side) {
        int block = top;
        while (side == AFTER && blocks.child(block, 0) != NONE) {
            block = blocks.child(block, blocks.size(block) - 1);
        }
        return blocks.node(block, side == AFTER ? blocks.size(block) - 1 : 0);
    }

    int neighbor(int node, int side) {
        int step = side == AFTER ? 1 : -1;
        int block = leaves[node];
        int slot = blocks.slotOfNode(block, node) + step;
        while (slot < 0 || slot == blocks.size(block)) {
            if (blocks.parent(block) == NONE) {
                return NONE;
            }
            slot = blocks.slotInParent(block) + step;
            block = blocks.parent(block);
        }
        int child = blocks.child(block, slot);
        return child == NONE ? blocks.node(block, slot) : outermost(child, 1 - side);
    }

    /** Puts a node right next to {@code anchor}, which is {@link Forest#NONE} in an empty partition. */
    void insert(int partition, int anchor, int side, int node, long prefix) {
        if (node >= leaves.length) {
            leaves = Arrays.copyOf(leaves, node + node / 2 + 4);
        }
        if (anchor == NONE) {
            if (partition >= roots.length) {
                roots = Arrays.copyOf(roots, partition + partition / 2 + 4);
            }
            roots[partition] = blocks.allocateSmallest();
            insertSlot(partition, roots[partition], 0, prefix, node, NONE);
        } else {
            int slot = blocks.slotOfNode(leaves[anchor], anchor) + (side == AFTER ? 1 : 0);
            insertSlot(partition, leaves[anchor], slot, prefix, node, NONE);
        }
    }

    void remove(int partition, int node) {
        removeSlot(partition, leaves[node], blocks.slotOfNode(leaves[node], node));
    }

    long memoryBytes() {
        return blocks.memoryBytes() + Integer.BYTES * ((long) roots.length + leaves.length);
    }

    private void insertSlot(int partition, int intoBlock, int atSlot, long prefix, int node, int child) {
        int block = intoBlock;
        int slot = atSlot;
        if (blocks.size(block) == WIDEST) {
            int upperHalf = split(partition, block);
            if (slot > HALF) {
                block = upperHalf;
                slot -= HALF;
            }
        } else if (blocks.isFull(block)) {
            block = blocks.allocateWiderThan(intoBlock);
            moveTail(intoBlock, 0, block);
            blocks.free(intoBlock);
            roots[partition] = block;
        }
        blocks.open(block, slot);
        blocks.set(block, slot, prefix, node, child);
        adopt(block, slot);
        if (slot == 0) {
            announceFirstNode(block);
        }
    }

    /** Returns the new block. */
    private int split(int partition, int block) {
        if (blocks.parent(block) == NONE) {
            roots[partition] = blocks.allocateWidest();
            insertChild(partition, roots[partition], 0, block);
        }
        int upperHalf = blocks.allocateWidest();
        moveTail(block, HALF, upperHalf);
        insertChild(partition, blocks.parent(block), blocks.slotInParent(block) + 1, upperHalf);
        return upperHalf;
    }

    private void insertChild(int partition, int parent, int slot, int child) {
        insertSlot(partition, parent, slot, blocks.prefix(child, 0), blocks.node(child, 0), child);
    }

    private void removeSlot(int partition, int block, int slot) {
        blocks.close(block, slot);
        int parent = blocks.parent(block);
        if (parent == NONE) {
            dropRootIfNeedless(partition, block);
        } else if (blocks.size(block) == 0) {
            removeSlot(partition, parent, blocks.slotInParent(block));
            blocks.free(block);
        } else {
            if (slot == 0) {
                announceFirstNode(block);
            }
            if (blocks.size(block) <= SPARSE && blocks.size(parent) > 1) {
                mergeIntoPrevious(partition, parent, Math.max(1, blocks.slotInParent(block)));
            }
        }
    }

    private void dropRootIfNeedless(int partition, int root) {
        if (blocks.size(root) == 0) {
            roots[partition] = NONE;
            blocks.free(root);
        } else if (blocks.size(root) == 1 && blocks.child(root, 0) != NONE) {
            roots[partition] = blocks.child(root, 0);
            blocks.setParent(roots[partition], NONE);
            blocks.free(root);
        }
    }

    /** Only if room would be left, so that the next insertion does not split them again. */
    private void mergeIntoPrevious(int partition, int parent, int slot) {
        int previous = blocks.child(parent, slot - 1);
        int block = blocks.child(parent, slot);
        if (blocks.size(previous) + blocks.size(block) <= WIDEST - SPARSE) {
            moveTail(block, 0, previous);
            blocks.free(block);
            removeSlot(partition, parent, slot);
        }
    }

    private void moveTail(int block, int first, int target) {
        int start = blocks.size(target);
        blocks.moveTail(block, first, target);
        for (int slot = start; slot < blocks.size(target); slot++) {
            adopt(target, slot);
        }
    }

    /** Points a slot's child, or in a leaf its node, back at the block. */
    private void adopt(int block, int slot) {
        int child = blocks.child(block, slot);
        if (child == NONE) {
            leaves[blocks.node(block, slot)] = block;
        } else {
            blocks.setParent(child, block);
        }
    }

    /** Copies a block's new first node into the slots above it. */
    private void announceFirstNode(int changed) {
        for (int block = changed, slot = 0; slot == 0 && blocks.parent(block) != NONE; block = blocks.parent(block)) {
            slot = blocks.slotInParent(block);
            blocks.set(blocks.parent(block), slot, blocks.prefix(block, 0), blocks.node(block, 0), block);
        }
    }
}
