package io.frazil.kafka.outside;

import io.frazil.kafka.partition.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.RecordBatch;

/** Packs consumed records into uncompressed batches that keep their offsets. */
final class Entries {
    private static final int BATCH_BYTES = 128 << 10;

    /** Room for the lengths and deltas of a record, and for the header of a batch. It is only a first guess. */
    private static final int RECORD_OVERHEAD = 16;

    private static final int BATCH_OVERHEAD = 128;

    private Entries() {}

    /** Entries for exactly the offsets from one position of a consumer to the next, between which it read records. */
    static List<Entry> of(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long from, long to) {
        List<Entry> entries = new ArrayList<>();
        long next = from;
        for (int first = 0; first < records.size(); ) {
            int end = first;
            int bytes = BATCH_OVERHEAD;
            long baseOffset = records.get(first).offset();
            while (end < records.size() && bytes < BATCH_BYTES && records.get(end).offset() - baseOffset <= Integer.MAX_VALUE) {
                ConsumerRecord<ByteBuffer, ByteBuffer> record = records.get(end++);
                bytes += RECORD_OVERHEAD + record.serializedKeySize() + record.serializedValueSize();
            }
            Entry entry = pack(records.subList(first, end), next, bytes);
            entries.add(entry);
            next = entry.endOffset();
            first = end;
        }
        if (next < to) {
            entries.add(Entry.withoutRecords(Entry.Kind.EMPTY, next, to));
        }
        return entries;
    }

    private static Entry pack(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long from, int bytes) {
        long maxTimestamp = RecordBatch.NO_TIMESTAMP;
        MemoryRecordsBuilder builder = MemoryRecords.builder(
                ByteBuffer.allocate(bytes), Compression.NONE, TimestampType.CREATE_TIME, records.get(0).offset());
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            long timestamp = Math.max(record.timestamp(), RecordBatch.NO_TIMESTAMP);
            maxTimestamp = Math.max(maxTimestamp, timestamp);
            builder.appendWithOffset(record.offset(), timestamp, record.key(), record.value(), record.headers().toArray());
        }
        ByteBuffer batch = builder.build().buffer().slice();
        long end = records.get(records.size() - 1).offset() + 1;
        return new Entry(Entry.Kind.RECORDS, from, end, maxTimestamp, batch.limit(), batch);
    }
}
