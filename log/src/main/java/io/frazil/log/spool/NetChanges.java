package io.frazil.log.spool;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sums the weights of equal rows over an epoch. Operators may add a row and take it back within one epoch, and how often
 * they do depends on batch boundaries; only the sums are the same when the epoch is replayed.
 *
 * <p>Sums that outgrow their memory are spilled in buckets, by hash, and each bucket is then summed alone.
 */
public final class NetChanges implements AutoCloseable {
    private static final int BUCKETS = 256;
    private static final int FIRST_SUMS = 1024;

    private final Storage storage;
    private final Path scratchFolder;
    private final long memoryLimit;
    private final ToIntFunction<ByteReader> keyLength;
    private final Bytes encoded = new Bytes();
    private final List<Piece> pieces = new ArrayList<>();
    private final ByteDictionary rows = new ByteDictionary();

    /** The sum of each row, by its number. */
    private long[] sums = new long[FIRST_SUMS];

    private @Nullable SegmentedLog scratch;

    /** Where one spill's share of a bucket is. */
    private record Piece(int bucket, long from, long to) {}

    public NetChanges(Storage storage, Path scratchFolder, long memoryLimit) {
        this(storage, scratchFolder, memoryLimit, ByteReader::remaining);
    }

    /** Rows share a bucket if they agree in their first {@code keyLength} bytes. It must not move the reader. */
    NetChanges(Storage storage, Path scratchFolder, long memoryLimit, ToIntFunction<ByteReader> keyLength) {
        this.keyLength = keyLength;
        this.storage = storage;
        this.scratchFolder = scratchFolder;
        this.memoryLimit = memoryLimit;
    }

    public void add(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            RowForm.write(batch, row, encoded.clear());
            add(encoded, batch.weight(row));
        }
    }

    /** Adds a row that is in row form. */
    public void add(Bytes row, long weight) {
        sum(row.array(), 0, row.length(), weight);
        if (rows.memoryBytes() > memoryLimit) {
            spill();
        }
    }

    /** Hands over each row, in row form, whose weights do not sum to zero, and starts afresh. */
    public void drainTo(ObjLongConsumer<ByteReader> consumer) {
        drainTo(consumer, () -> {});
    }

    /** Also runs {@code afterBuckets} whenever only whole buckets have been handed over. */
    void drainTo(ObjLongConsumer<ByteReader> consumer, Runnable afterBuckets) {
        if (scratch == null) {
            emit(consumer);
            afterBuckets.run();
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
            afterBuckets.run();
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

    private void sum(byte[] source, int offset, int length, long weight) {
        int known = rows.size();
        int row = rows.add(source, offset, length);
        if (row == sums.length) {
            sums = Arrays.copyOf(sums, 2 * row);
        }
        sums[row] = row == known ? weight : sums[row] + weight;
    }

    private void emit(ObjLongConsumer<ByteReader> consumer) {
        ByteReader reader = new ByteReader();
        for (int row = 0; row < rows.size(); row++) {
            if (sums[row] != 0) {
                consumer.accept(rows.read(row, reader), sums[row]);
            }
        }
        if (sums.length > 8 * Math.max(rows.size(), FIRST_SUMS)) {
            sums = new long[FIRST_SUMS];
        }
        rows.clear();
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
        emit((row, weight) -> buckets[bucketOf(row)]
                .appendSignedVarint(weight)
                .appendVarint(row.remaining())
                .append(row.array(), row.position(), row.remaining()));
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (!buckets[bucket].isEmpty()) {
                pieces.add(new Piece(bucket, log.end(), log.append(buckets[bucket])));
            }
        }
        return log;
    }

    /** By the high bits of the hash, because the dictionary goes by the low ones. */
    private int bucketOf(ByteReader row) {
        return (int) (ByteDictionary.hash(row.array(), row.position(), keyLength.applyAsInt(row)) >>> 32)
                & (BUCKETS - 1);
    }

    private void load(SegmentedLog log, Piece piece) {
        try (LogReader reader = log.read(piece.from(), piece.to())) {
            reader.next();
            ByteReader entries = reader.record();
            while (entries.hasRemaining()) {
                long weight = entries.readSignedVarint();
                int length = (int) entries.readVarint();
                sum(entries.array(), entries.skip(length), length, weight);
            }
        }
    }
}
