package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.store.WritePart.Prefix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All of a transaction's changes to one table, numbered from 0: the older ones in a file, and the rest in memory. */
final class WriteHistory implements AutoCloseable {
    private final List<Prefix> spilled = new ArrayList<>();
    private long spilledCount;
    private WriteLog recent = new WriteLog();
    private @Nullable SpillFile file;

    long size() {
        return spilledCount + recent.size();
    }

    void add(Bytes key, Bytes change) {
        recent.add(key, change);
    }

    /** Reads the newest change of {@code key}, and returns its number or {@link WritePart#NONE}. */
    long newest(Bytes key, Bytes change) {
        long start = spilledCount;
        int number = recent.newest(key, recent.size(), change);
        for (int i = spilled.size() - 1; i >= 0 && number == WritePart.NONE; i--) {
            Prefix older = spilled.get(i);
            start -= older.count();
            number = older.part().newest(key, older.count(), change);
        }
        return number == WritePart.NONE ? WritePart.NONE : start + number;
    }

    /** The changes so far, oldest first. Later ones, and spilling, make no difference to them. */
    List<Prefix> parts() {
        List<Prefix> parts = new ArrayList<>(spilled);
        if (recent.size() > 0) {
            parts.add(new Prefix(recent, recent.size()));
        }
        return parts;
    }

    /** Whether both have a change of some key. */
    boolean overlaps(WriteHistory other) {
        if (other.size() < size()) {
            return other.overlaps(this);
        }
        Bytes change = new Bytes();
        return anyKey(key -> other.newest(key, change) != WritePart.NONE);
    }

    /** Adds the keys of {@code other}, without their changes. */
    void addKeysOf(WriteHistory other) {
        Bytes noChange = new Bytes(0);
        other.anyKey(key -> {
            add(key, noChange);
            return false;
        });
    }

    /** Tests the key of each change, in no useful order, until one passes. It costs less than {@link #net}. */
    boolean anyKey(Predicate<Bytes> test) {
        Bytes key = new Bytes();
        Bytes change = new Bytes();
        for (Prefix prefix : parts()) {
            WritePart.Sorted changes = prefix.part().sorted(prefix.count());
            for (int rank = 0; rank < changes.size(); rank++) {
                if (changes.read(rank, key, change) < prefix.count() && test.test(key)) {
                    return true;
                }
            }
        }
        return false;
    }

    NetWrites net() {
        return new NetWrites(parts(), KeyRange.ALL);
    }

    /** Forgets all but the first {@code count} changes. */
    void truncate(long count) {
        if (count >= spilledCount) {
            recent.truncate((int) (count - spilledCount));
            return;
        }
        recent = new WriteLog();
        while (spilledCount > count) {
            Prefix last = spilled.remove(spilled.size() - 1);
            spilledCount -= last.count();
            if (spilledCount < count) {
                spilled.add(new Prefix(last.part(), (int) (count - spilledCount)));
                spilledCount = count;
            }
        }
    }

    /** The memory that {@link #spill} would free. */
    long spillableBytes() {
        return recent.memoryBytes();
    }

    long memoryBytes() {
        long bytes = recent.memoryBytes();
        for (Prefix prefix : spilled) {
            bytes += prefix.part().memoryBytes();
        }
        return bytes;
    }

    void spill(Path folder) {
        if (recent.size() > 0) {
            if (file == null) {
                file = new SpillFile(folder);
            }
            spilled.add(new Prefix(new SpilledWrites(recent.sorted(recent.size()), file), recent.size()));
            spilledCount += recent.size();
        }
        recent = new WriteLog();
    }

    @Nullable
    SpillFile file() {
        return file;
    }

    @Override
    public void close() {
        if (file != null) {
            file.references().release();
        }
    }
}
