package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.MapValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What is kept for each group. Its stored form is its number of rows, its key values, what it last emitted, and then
 * its accumulators in the order of their calls.
 */
final class Groups implements MapValues {
    private final ShownKeys shownKeys;
    private final ByteSlots emitted = new ByteSlots();
    private final List<MapValues> accumulators = new ArrayList<>();
    private long[] rowCounts = {};

    Groups(ShownKeys shownKeys) {
        this.shownKeys = shownKeys;
    }

    /** Keeps a call's accumulator with the groups. All are included before the first group is made. */
    void include(MapValues accumulator) {
        accumulators.add(accumulator);
    }

    void add(int group, Batch changes, int row, long weight) {
        rowCounts[group] += weight;
        shownKeys.add(group, changes, row, weight);
        if (shownKeys.choosesOnce() && emitted.isEmpty(group)) {
            shownKeys.offer(group, changes, row);
        }
    }

    long rowCount(int group) {
        return rowCounts[group];
    }

    ShownKeys shownKeys() {
        return shownKeys;
    }

    /** For each group, as {@link GroupEmitter} wrote it; empty until the group has emitted. */
    ByteSlots emitted() {
        return emitted;
    }

    @Override
    public void reset(int group) {
        if (group >= rowCounts.length) {
            rowCounts = Arrays.copyOf(rowCounts, group + group / 2 + 8);
        }
        rowCounts[group] = 0;
        shownKeys.slots().reset(group);
        emitted.reset(group);
        for (MapValues accumulator : accumulators) {
            accumulator.reset(group);
        }
    }

    @Override
    public void load(int group, ByteReader in) {
        rowCounts[group] = in.readSignedVarint();
        loadSlot(shownKeys.slots(), group, in);
        loadSlot(emitted, group, in);
        for (MapValues accumulator : accumulators) {
            accumulator.load(group, in);
        }
    }

    @Override
    public void save(int group, Bytes out) {
        out.appendSignedVarint(rowCounts[group]);
        saveSlot(shownKeys.slots(), group, out);
        saveSlot(emitted, group, out);
        for (MapValues accumulator : accumulators) {
            accumulator.save(group, out);
        }
    }

    @Override
    public void clear() {
        rowCounts = new long[0];
        shownKeys.slots().clear();
        emitted.clear();
        accumulators.forEach(MapValues::clear);
    }

    @Override
    public long memoryBytes() {
        long bytes = (long) Long.BYTES * rowCounts.length + shownKeys.slots().memoryBytes() + emitted.memoryBytes();
        for (MapValues accumulator : accumulators) {
            bytes += accumulator.memoryBytes();
        }
        return bytes;
    }

    private static void saveSlot(ByteSlots slots, int group, Bytes out) {
        slots.save(group, out.appendVarint(slots.get(group).remaining()));
    }

    private static void loadSlot(ByteSlots slots, int group, ByteReader in) {
        int length = (int) in.readVarint();
        slots.set(group, in.array(), in.skip(length), length);
    }
}
