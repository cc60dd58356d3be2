package io.frazil.log.spool;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sums the weights of equal rows over an epoch. Operators may add a row and take it back within one epoch, and how often
 * they do depends on batch boundaries; only the sums are the same when the epoch is replayed.
 *
 * <p>Sums that outgrow their memory are spilled in buckets, by hash, and each bucket is then summed alone.
 */
public final class NetChanges implements AutoCloseable {
    private static final int BUCKETS = 256;
    private static final int ENTRY_OVERHEAD_BYTES = 140;

    private final Storage storage;
    private final Path scratchFolder;
    private final long memoryLimit;
    private final Bytes encoded = new Bytes();
    private final List<Piece> pieces = new ArrayList<>();
    private Map<ByteBuffer, Long> sums = new LinkedHashMap<>();
    private long memory;
    private @Nullable SegmentedLog scratch;

    /** Where one spill's share of a bucket is. */
    private record Piece(int bucket, long from, long to) {}

    public NetChanges(Storage storage, Path scratchFolder, long memoryLimit) {
        this.storage = storage;
        this.scratchFolder = scratchFolder;
        this.memoryLimit = memoryLimit;
    }

    public void add(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            RowForm.write(batch, row, encoded.clear());
            add(encoded.toArray(), batch.weight(row));
            if (memory > memoryLimit) {
                spill();
            }
        }
    }

    /** Hands over each row, in row form, whose weights do not sum to zero, and starts afresh. */
    public void drainTo(ObjLongConsumer<ByteReader> consumer) {
        if (scratch == null) {
            emit(consumer);
            return;
        }
        SegmentedLog log = spill();
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            for (Piece piece : pieces) {
                if (piece.bucket() == bucket) {
                    load(log, piece);
                }
            }
            emit(consumer);
        }
        close();
    }

    /** Removes what was spilled. */
    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
            scratch = null;
            pieces.clear();
            storage.delete(scratchFolder);
        }
    }

    private void add(byte[] row, long weight) {
        int before = sums.size();
        sums.merge(ByteBuffer.wrap(row), weight, (left, right) -> left + right == 0 ? null : left + right);
        memory += (long) (sums.size() - before) * (row.length + ENTRY_OVERHEAD_BYTES);
    }

    private void emit(ObjLongConsumer<ByteReader> consumer) {
        ByteReader reader = new ByteReader();
        take().forEach((row, weight) ->
                consumer.accept(reader.reset(row.array(), row.arrayOffset(), row.limit()), weight));
    }

    private Map<ByteBuffer, Long> take() {
        Map<ByteBuffer, Long> taken = sums;
        sums = new LinkedHashMap<>();
        memory = 0;
        return taken;
    }

    private SegmentedLog spill() {
        SegmentedLog log = scratch;
        if (log == null) {
            storage.delete(scratchFolder);
            log = storage.openLog(scratchFolder, Long.MAX_VALUE);
            scratch = log;
        }
        Bytes[] buckets = new Bytes[BUCKETS];
        Arrays.setAll(buckets, i -> new Bytes());
        take().forEach((row, weight) -> buckets[Math.floorMod((row.hashCode() * 0x9e3779b9) >> 16, BUCKETS)]
                .appendSignedVarint(weight)
                .appendVarint(row.limit())
                .append(row.array(), row.arrayOffset(), row.limit()));
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (!buckets[bucket].isEmpty()) {
                pieces.add(new Piece(bucket, log.end(), log.append(buckets[bucket])));
            }
        }
        return log;
    }

    private void load(SegmentedLog log, Piece piece) {
        try (LogReader reader = log.read(piece.from(), piece.to())) {
            reader.next();
            ByteReader entries = reader.record();
            while (entries.hasRemaining()) {
                long weight = entries.readSignedVarint();
                int length = (int) entries.readVarint();
                int start = entries.skip(length);
                add(Arrays.copyOfRange(entries.array(), start, start + length), weight);
            }
        }
    }
}
