package io.frazil.executor.sort;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryCursor;
import io.frazil.executor.state.ChunkSpool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorted runs of entries, each in consecutive chunks of a spool. Merging them takes one chunk of memory for each. */
final class SpilledRuns {
    private static final int CHUNK_BYTES = 1 << 15;

    private final ChunkSpool spool;
    private final List<Run> runs = new ArrayList<>();

    SpilledRuns(ChunkSpool spool) {
        this.spool = spool;
    }

    boolean isEmpty() {
        return runs.isEmpty();
    }

    void add(EntryCursor sorted) {
        int firstChunk = spool.size();
        Bytes chunk = new Bytes();
        while (sorted.next()) {
            chunk.appendVarint(sorted.key().length()).append(sorted.key());
            chunk.appendVarint(sorted.value().length()).append(sorted.value());
            if (chunk.length() >= CHUNK_BYTES) {
                spool.append(chunk);
                chunk.clear();
            }
        }
        if (!chunk.isEmpty()) {
            spool.append(chunk);
        }
        spool.evict();
        runs.add(new Run(firstChunk, spool.size()));
    }

    /** All entries in order. Of those with equal keys, the earlier run's come first. */
    EntryCursor merge() {
        return new Merge();
    }

    private final class Run {
        private final int endChunk;
        private final Bytes buffer = new Bytes();
        private final ByteReader chunk = new ByteReader();
        private final Bytes key = new Bytes();
        private final Bytes value = new Bytes();
        private int nextChunk;

        Run(int firstChunk, int endChunk) {
            this.nextChunk = firstChunk;
            this.endChunk = endChunk;
        }

        boolean advance() {
            if (!chunk.hasRemaining()) {
                if (nextChunk == endChunk) {
                    return false;
                }
                spool.read(nextChunk++, buffer, chunk);
            }
            read(key);
            read(value);
            return true;
        }

        int compareHead(Run other) {
            int order = key.compareContent(other.key);
            return order != 0 ? order : Integer.compare(endChunk, other.endChunk);
        }

        private void read(Bytes target) {
            int length = (int) chunk.readVarint();
            target.set(chunk.array(), chunk.skip(length), length);
        }
    }

    private final class Merge implements EntryCursor {
        private final PriorityQueue<Run> waiting = new PriorityQueue<>(Run::compareHead);
        private @Nullable Run current;

        Merge() {
            runs.forEach(this::advance);
        }

        @Override
        public boolean next() {
            if (current != null) {
                advance(current);
            }
            current = waiting.poll();
            return current != null;
        }

        @Override
        public Bytes key() {
            return Objects.requireNonNull(current).key;
        }

        @Override
        public Bytes value() {
            return Objects.requireNonNull(current).value;
        }

        @Override
        public void close() {}

        private void advance(Run run) {
            if (run.advance()) {
                waiting.add(run);
            }
        }
    }
}
