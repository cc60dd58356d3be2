package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.spool.ByteDictionary;

/**
 * The keys whose rows a tail takes out of a snapshot. If they are too many to hold, they are divided into shares by
 * hash, and the snapshot is read once for each. Any number of threads may read the keys while none loads them.
 */
final class ReplacedKeys implements AutoCloseable {
    /** The part of the budget that the keys of one scan may take. */
    private static final int PART_OF_BUDGET = 8;

    private static final long MOST_BYTES = 128 << 20;

    private final Tail tail;
    private final ScanResources resources;
    private final ByteDictionary keys = new ByteDictionary();
    private int shares = 1;
    private int share;
    private long seen;
    private long charged;

    /** Loads the first share. */
    ReplacedKeys(Tail tail, ScanResources resources) {
        this.tail = tail;
        this.resources = resources;
        long most = Math.min(MOST_BYTES, resources.budget().limit() / PART_OF_BUDGET);
        load(0, most);
        if (keys.memoryBytes() > most) {
            shares = (int) (seen / keys.size()) + 1;
            load(0);
        }
    }

    boolean isEmpty() {
        return seen == 0;
    }

    int shares() {
        return shares;
    }

    void load(int wanted) {
        load(wanted, Long.MAX_VALUE);
    }

    /** Lists the rows whose keys belong to the loaded share and are not replaced, and returns how many there are. */
    int selectKept(Batch keyColumns, Tail.KeyEncoder encoder, int[] kept) {
        int count = 0;
        for (int row = 0; row < keyColumns.size(); row++) {
            Bytes key = encoder.of(keyColumns, row);
            kept[count] = row;
            count += isInShare(key) && keys.find(key) == ByteDictionary.MISSING ? 1 : 0;
        }
        return count;
    }

    @Override
    public void close() {
        resources.budget().add(-charged);
        charged = 0;
    }

    private void load(int wanted, long mostBytes) {
        close();
        keys.clear();
        share = wanted;
        seen = 0;
        tail.forEachReplacedKey(key -> {
            if (++seen % Batch.FULL_ROWS == 0) {
                resources.checkCancelled().run();
            }
            if (keys.memoryBytes() <= mostBytes && isInShare(key)) {
                keys.add(key);
            }
        });
        charged = keys.memoryBytes();
        resources.budget().add(charged);
    }

    private boolean isInShare(Bytes key) {
        return shares == 1 || (ByteDictionary.hash(key.array(), 0, key.length()) >>> Integer.SIZE) % shares == share;
    }
}
