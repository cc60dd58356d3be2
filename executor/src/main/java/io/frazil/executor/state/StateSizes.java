package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryRun;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps the sizes of a view's states over a restart, because measuring them would mean reading every cold entry. Only
 * the sum of the workers' parts of a state has a meaning, and only that is stored.
 */
public final class StateSizes {
    private static final Bytes KEY = Bytes.ofUtf8("sizes");

    /** The parts of each state, by its number. */
    private final SortedMap<Integer, List<Size>> states = new TreeMap<>();

    private final Bytes stored = new Bytes();

    /** A factory like {@code factory} whose states are counted, under numbers from {@code first}. */
    public StateFactory counting(StateFactory factory, int first) {
        AtomicInteger next = new AtomicInteger(first);
        return factory.alsoTelling(state -> states.computeIfAbsent(next.getAndIncrement(), number -> new ArrayList<>())
                .add(state.size));
    }

    /** Once all states are made, gives each the size that it had when it was last saved. */
    public void load(ColdState cold) {
        if (!cold.isKnownEmpty() && cold.get(KEY, stored)) {
            ByteReader in = new ByteReader().reset(stored);
            states.values().forEach(parts -> parts.get(0).load(in));
        }
    }

    /** About how many bytes the keys and values of all entries take, whether they are hot or cold. */
    public long bytes() {
        return bytesOf(states);
    }

    /** The same of the states with numbers from {@code first} and before {@code end}. */
    public long bytes(int first, int end) {
        return bytesOf(states.subMap(first, end));
    }

    private static long bytesOf(SortedMap<Integer, List<Size>> counted) {
        return counted.values().stream()
                .mapToLong(parts -> Size.sum(parts).bytes())
                .sum();
    }

    /** Call it whenever the states have been frozen. */
    public void save(ColdState cold) {
        Bytes current = new Bytes();
        if (bytes() != 0) {
            states.values().forEach(parts -> Size.sum(parts).save(current));
        }
        if (!current.contentEquals(stored)) {
            EntryRun change = new EntryRun();
            if (current.isEmpty()) {
                change.delete(KEY.array(), 0, KEY.length());
            } else {
                change.put(KEY, current);
            }
            cold.write(change);
            stored.set(current);
        }
    }
}
