package io.frazil.kafka.outside;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.record.BatchRecords;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.AbortedTransaction;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.requests.FetchResponse;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a broker gave for one partition into entries that hold its committed records and account for every offset.
 * A large batch is kept as it is. The records of other batches are packed together, uncompressed, under their offsets.
 */
final class Entries {
    private static final int LEAST_KEPT_BYTES = 4 << 10;
    private static final int PACKED_BYTES = 128 << 10;

    private final Consumer<Entry> sink;
    private final Queue<AbortedTransaction> laterAborts;
    private final Set<Long> abortingProducers = new HashSet<>();
    private final BatchRecords decompressed;
    /** Where the next entry starts. */
    private long next;

    private @Nullable MemoryRecordsBuilder packed;
    private long packedBase;
    private long packedEnd;
    private int packedEpoch;

    private Entries(
            FetchResponseData.PartitionData fetched, long from, BatchRecords decompressed, Consumer<Entry> sink) {
        this.sink = sink;
        this.decompressed = decompressed;
        next = from;
        laterAborts = new ArrayDeque<>(
                Objects.requireNonNullElse(fetched.abortedTransactions(), List.<AbortedTransaction>of()).stream()
                        .sorted(Comparator.comparingLong(AbortedTransaction::firstOffset))
                        .toList());
    }

    /**
     * Gives the entries from the offset that was asked for, each while its check has left it in the processor's cache.
     * They borrow the response's buffer. A compressed batch is opened in {@code decompressed} to learn its size.
     */
    static void forEach(
            FetchResponseData.PartitionData fetched, long from, BatchRecords decompressed, Consumer<Entry> sink) {
        Entries entries = new Entries(fetched, from, decompressed, sink);
        MemoryRecords records = (MemoryRecords) FetchResponse.recordsOrFail(fetched);
        ByteBuffer buffer = records.buffer();
        int position = buffer.position();
        Position end = Position.at(from);
        for (RecordBatch batch : records.batches()) {
            batch.ensureValid();
            if (entries.isCommittedData(batch)) {
                entries.add(batch, buffer.slice(position, batch.sizeInBytes()));
            }
            position += batch.sizeInBytes();
            if (batch.nextOffset() > from) {
                end = new Position(batch.nextOffset(), batch.partitionLeaderEpoch());
            }
        }
        entries.finish(end);
    }

    private boolean isCommittedData(RecordBatch batch) {
        while (!laterAborts.isEmpty() && laterAborts.element().firstOffset() <= batch.lastOffset()) {
            abortingProducers.add(laterAborts.remove().producerId());
        }
        if (!batch.isControlBatch()) {
            return !batch.isTransactional() || !abortingProducers.contains(batch.producerId());
        }
        for (Record marker : batch) {
            if (ControlRecordType.parse(marker.key()) == ControlRecordType.ABORT) {
                abortingProducers.remove(batch.producerId());
            }
        }
        return false;
    }

    private void add(RecordBatch batch, ByteBuffer bytes) {
        if (batch.magic() == RecordBatch.MAGIC_VALUE_V2
                && bytes.limit() >= LEAST_KEPT_BYTES
                && batch.baseOffset() >= next
                && keep(batch, bytes)) {
            return;
        }
        for (Record record : batch) {
            if (record.offset() >= next) {
                pack(record, batch.partitionLeaderEpoch());
            }
        }
    }

    /** Returns false if the batch decompresses to more than a reader takes at once. */
    private boolean keep(RecordBatch batch, ByteBuffer bytes) {
        int plainBytes = bytes.limit();
        if (batch.isCompressed()) {
            try {
                decompressed.open(new BatchHeader(bytes));
                plainBytes = decompressed.plainBytes();
            } catch (ApiException e) {
                return false;
            }
        }
        closePacked();
        append(batch.nextOffset(), batch.maxTimestamp(), plainBytes, bytes);
        return true;
    }

    private void pack(Record record, int leaderEpoch) {
        if (packed != null
                && (packed.estimatedSizeInBytes() >= PACKED_BYTES
                        || leaderEpoch != packedEpoch
                        || record.offset() - packedBase > Integer.MAX_VALUE)) {
            closePacked();
        }
        if (packed == null) {
            packedBase = record.offset();
            packedEpoch = leaderEpoch;
            packed = MemoryRecords.builder(
                    ByteBuffer.allocate(LEAST_KEPT_BYTES),
                    RecordBatch.MAGIC_VALUE_V2,
                    Compression.NONE,
                    TimestampType.CREATE_TIME,
                    packedBase,
                    RecordBatch.NO_TIMESTAMP,
                    leaderEpoch);
        }
        long timestamp = Math.max(record.timestamp(), RecordBatch.NO_TIMESTAMP);
        packed.appendWithOffset(record.offset(), timestamp, record.key(), record.value(), record.headers());
        packedEnd = record.offset() + 1;
    }

    private void closePacked() {
        if (packed != null) {
            MemoryRecords batch = packed.build();
            packed = null;
            append(
                    packedEnd,
                    batch.firstBatch().maxTimestamp(),
                    batch.sizeInBytes(),
                    batch.buffer().slice());
        }
    }

    private void append(long end, long maxTimestamp, int plainBytes, ByteBuffer batch) {
        sink.accept(new Entry(Entry.Kind.RECORDS, next, end, maxTimestamp, plainBytes, batch));
        next = end;
    }

    private void finish(Position end) {
        closePacked();
        if (next < end.offset()) {
            sink.accept(end.emptyFrom(next));
        }
    }
}
