package io.frazil.executor.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Cold state in memory, which counts the work that it is given. */
public final class FakeColdState implements ColdState {
    private final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
    private long reads;
    private long writes;
    private int openScans;

    /** Lookups, scans and scanned entries so far. */
    public long reads() {
        return reads;
    }

    /** Puts and deletions so far. */
    public long writes() {
        return writes;
    }

    public Set<byte[]> keys() {
        return entries.keySet();
    }

    @Override
    public boolean isKnownEmpty() {
        return entries.isEmpty();
    }

    @Override
    public boolean get(Bytes key, Bytes value) {
        reads++;
        byte[] found = entries.get(key.toArray());
        if (found != null) {
            value.set(found, 0, found.length);
        }
        return found != null;
    }

    @Override
    public EntryCursor scan(byte[] from, byte[] to, boolean descending) {
        reads++;
        openScans++;
        NavigableMap<byte[], byte[]> range =
                to == null ? entries.tailMap(from, true) : entries.subMap(from, true, to, false);
        return new Scan((descending ? range.descendingMap() : range).entrySet().iterator());
    }

    @Override
    public void write(EntryRun changes) {
        assertThat(openScans).as("scans left open").isZero();
        Set<byte[]> written = new TreeSet<>(Arrays::compareUnsigned);
        for (int i = 0; i < changes.size(); i++) {
            byte[] key = slice(changes.page(i), changes.keyOffset(i), changes.keyLength(i));
            if (!written.add(key)) {
                throw new AssertionError("a key is written twice in one run");
            }
            if (!changes.isDeletion(i)) {
                entries.put(key, slice(changes.page(i), changes.valueOffset(i), changes.valueLength(i)));
            } else if (entries.remove(key) == null) {
                throw new AssertionError("a key that was never stored is deleted");
            }
        }
        writes += changes.size();
    }

    private static byte[] slice(byte[] page, int offset, int length) {
        return Arrays.copyOfRange(page, offset, offset + length);
    }

    private final class Scan implements EntryCursor {
        private final Iterator<Map.Entry<byte[], byte[]>> remaining;
        private Map.Entry<byte[], byte[]> current;

        Scan(Iterator<Map.Entry<byte[], byte[]>> remaining) {
            this.remaining = remaining;
        }

        @Override
        public boolean next() {
            current = remaining.hasNext() ? remaining.next() : null;
            reads++;
            return current != null;
        }

        @Override
        public Bytes key() {
            return Bytes.copyOf(current.getKey());
        }

        @Override
        public Bytes value() {
            return Bytes.copyOf(current.getValue());
        }

        @Override
        public void close() {
            openScans--;
        }
    }
}
