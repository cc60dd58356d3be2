package io.frazil.executor.exchange;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.IntList;
import io.frazil.core.type.SqlType;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.KeyGroups;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * The rows that one worker has sent into an exchange. If they go by key, each batch is sorted by receiver as it is
 * added, so there is one buffer for each sender rather than one for each pair of workers.
 */
final class Outbox {
    private final Workspace workspace;
    private final Batch rows;
    private final KeyBatch keys;
    private final int workers;
    /** For each batch that was added by key, where the rows of each receiver end. */
    private final IntList ends = new IntList();

    private final int[] places;
    private int[] receivers = {};
    private int[] order = {};

    Outbox(List<SqlType> types, List<Integer> keyColumns, int workers, BufferAllocator allocator) {
        this.workers = workers;
        workspace = new Workspace(allocator);
        rows = workspace.newBatch(types);
        keys = new KeyBatch(KeyEncoder.of(types, keyColumns));
        places = new int[workers];
    }

    Batch rows() {
        return rows;
    }

    long bytes() {
        return rows.bytes() + (long) Integer.BYTES * ends.size();
    }

    void add(Batch batch) {
        rows.appendRange(batch, 0, batch.size());
    }

    void addByKey(Batch batch) {
        int size = batch.size();
        if (size > order.length) {
            order = new int[Math.max(size, 2 * order.length)];
            receivers = new int[order.length];
        }
        keys.fill(batch);
        Arrays.fill(places, 0);
        for (int row = 0; row < size; row++) {
            receivers[row] = KeyGroups.owner(keys, row, workers);
            places[receivers[row]]++;
        }
        for (int receiver = 0, start = 0; receiver < workers; receiver++) {
            int count = places[receiver];
            places[receiver] = start;
            start += count;
            ends.add(rows.size() + start);
        }
        for (int row = 0; row < size; row++) {
            order[places[receivers[row]]++] = row;
        }
        rows.appendRows(batch, order, size);
    }

    /** Gives a receiver those of the rows added by key that it owns. */
    void giveOwned(int receiver, Inbox inbox) {
        for (int at = receiver; at < ends.size(); at += workers) {
            inbox.take(rows, at == 0 ? 0 : ends.get(at - 1), ends.get(at));
        }
    }

    void clear() {
        rows.clear();
        ends.clear();
    }

    /** Frees the buffer, which is empty or no longer wanted. It can be used again. */
    void release() {
        workspace.close();
    }
}
