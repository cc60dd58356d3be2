package io.frazil.iceberg.upsert;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.spool.ByteDictionary;
import io.frazil.log.spool.Chunk;
import io.frazil.log.spool.ChunkReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What some epochs of an upsert sink's spool come to: the keys whose earlier rows go, and the rows that are left at the
 * end. Immutable and thread-safe. It holds a bit for each change, and the rows stay in the spool.
 *
 * <p>Netting reads only the tags, and keeps in memory only the keys that have a retraction. If those are too many, it
 * takes them in shares, by hash.
 */
public final class NetTail {
    private static final long MEMORY_BYTES = 32L << 20;
    private static final int SPLIT_BITS = 3;
    private static final int MAX_SHARE_BITS = 24;

    private final Supplier<ChunkReader> chunks;
    private final long memoryBytes;

    /** For each chunk, the insertions that no later change retracts. */
    private final List<BitSet> live = new ArrayList<>();

    private long rowChange;

    /** Takes a chunk, and which of its rows are left. */
    interface ChunkVisitor {
        void visit(Chunk chunk, BitSet liveRows);
    }

    private NetTail(Supplier<ChunkReader> chunks, long memoryBytes) {
        this.chunks = chunks;
        this.memoryBytes = memoryBytes;
    }

    /**
     * Nets the changes.
     *
     * @param chunks reads the same whole epochs each time
     * @param replaced is lent the key of each row that was there before those epochs and is retracted in them
     */
    public static NetTail of(Supplier<ChunkReader> chunks, Consumer<Bytes> replaced) {
        return of(chunks, replaced, MEMORY_BYTES);
    }

    static NetTail of(Supplier<ChunkReader> chunks, Consumer<Bytes> replaced, long memoryBytes) {
        NetTail tail = new NetTail(chunks, memoryBytes);
        tail.netShare(0, 0, replaced);
        return tail;
    }

    /** How many more rows there are after the changes than before. */
    public long rowChange() {
        return rowChange;
    }

    /** Some of the sink's columns, none twice, of the rows that are left. Borrows {@code batch} to fill. */
    public BatchCursor cursor(int[] columns, Batch batch) {
        return new Cursor(columns, batch);
    }

    void forEachChunk(ChunkVisitor visitor) {
        try (ChunkReader reader = chunks.get()) {
            int index = 0;
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                if (index == live.size()) {
                    live.add(new BitSet(chunk.rows()));
                }
                visitor.visit(chunk, live.get(index++));
            }
        }
    }

    /** Nets the keys whose hashes begin with the {@code bits} bits of {@code share}. */
    private void netShare(int bits, long share, Consumer<Bytes> replaced) {
        ByteDictionary retracted = retractedKeys(bits, share);
        if (isTooLarge(retracted, bits)) {
            retracted.clear();
            for (int part = 0; part < 1 << SPLIT_BITS; part++) {
                netShare(bits + SPLIT_BITS, (share << SPLIT_BITS) | part, replaced);
            }
        } else if (retracted.size() > 0) {
            match(retracted, replaced);
        }
    }

    /** The first call also counts the changes, and takes every insertion to be live. */
    private ByteDictionary retractedKeys(int bits, long share) {
        ByteDictionary keys = new ByteDictionary();
        ChangeTag tag = new ChangeTag();
        forEachChunk((chunk, liveRows) -> {
            for (int row = 0; row < chunk.rows(); row++) {
                boolean inserts = tag.read(chunk.column(0)).inserts();
                if (bits == 0) {
                    liveRows.set(row, inserts);
                    rowChange += inserts ? 1 : -1;
                }
                if (!inserts && !isTooLarge(keys, bits) && (bits == 0 || shareOf(tag.key(), bits) == share)) {
                    keys.add(tag.key());
                }
            }
        });
        return keys;
    }

    private void match(ByteDictionary keys, Consumer<Bytes> replaced) {
        RetractionMatcher matcher = new RetractionMatcher(keys.size());
        ChangeTag tag = new ChangeTag();
        long[] chunkPlace = {0};
        forEachChunk((chunk, liveRows) -> {
            for (int row = 0; row < chunk.rows(); row++) {
                Bytes key = tag.read(chunk.column(0)).key();
                int number = keys.find(key);
                if (number == ByteDictionary.MISSING) {
                    continue;
                }
                if (tag.inserts()) {
                    matcher.insert(number, tag.rowFingerprint(), chunkPlace[0] | row);
                    continue;
                }
                long place = matcher.retract(number, tag.rowFingerprint(), key);
                if (place == RetractionMatcher.NO_INSERTION) {
                    replaced.accept(key);
                } else {
                    live.get((int) (place >> Integer.SIZE)).clear((int) place);
                }
            }
            chunkPlace[0] += 1L << Integer.SIZE;
        });
    }

    private boolean isTooLarge(ByteDictionary keys, int bits) {
        return keys.memoryBytes() > memoryBytes && keys.size() > 1 && bits < MAX_SHARE_BITS;
    }

    private static long shareOf(Bytes key, int bits) {
        return ByteDictionary.hash(key.array(), 0, key.length()) >>> (Long.SIZE - bits);
    }

    private final class Cursor implements BatchCursor {
        private final ChunkReader reader = chunks.get();
        private final int[] columns;
        private final Batch batch;
        private int index;

        Cursor(int[] columns, Batch batch) {
            this.columns = columns;
            this.batch = batch;
        }

        @Override
        public @Nullable Batch next() {
            batch.clear();
            while (batch.isEmpty()) {
                Chunk chunk = reader.next();
                if (chunk == null) {
                    return null;
                }
                BitSet rows = live.get(index++);
                for (int i = 0; i < columns.length; i++) {
                    copy(chunk.column(columns[i] + 1), rows, batch.column(i));
                }
                for (int left = rows.cardinality(); left > 0; left--) {
                    batch.endRow(1);
                }
            }
            return batch;
        }

        @Override
        public void close() {
            reader.close();
        }

        private static void copy(ByteReader values, BitSet rows, Column target) {
            for (int row = 0, end = rows.length(); row < end; row++) {
                if (rows.get(row)) {
                    RowForm.read(values, target);
                } else {
                    RowForm.skip(values);
                }
            }
        }
    }
}
