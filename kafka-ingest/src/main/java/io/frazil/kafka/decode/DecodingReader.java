package io.frazil.kafka.decode;

import io.frazil.core.plan.Picks;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.WriterSchemas;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.SentRecord;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceReader;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.kafka.common.errors.ApiException;
import org.jspecify.annotations.Nullable;

/** Walks the records in a range of offsets, and decodes them a batch at a time. */
public final class DecodingReader implements SourceReader {
    private static final long BYTES_PER_RECORD = 1 << 10;

    private final EntrySource entries;
    private final BatchRecords records = new BatchRecords();
    private final DecodedRows rows;
    private final RecordDecoder decoder;
    private final SchemaCursor schemas;
    private @Nullable Entry entry;
    private int partition;
    private long nextOffset;
    private long endOffset;

    /** Reads the given {@link Picks} of a source from {@code entries}, which it closes in the end. */
    public DecodingReader(
            SourceDefinition source,
            int[] columns,
            EntrySource entries,
            WriterSchemas known,
            BufferAllocator allocator) {
        this.entries = entries;
        schemas = new SchemaCursor(known);
        rows = new DecodedRows(source.fields(), allocator);
        decoder = RecordDecoder.of(Selection.of(source, columns), schemas, rows, records);
    }

    @Override
    public void keepRecords() {
        rows.keepRecords();
    }

    @Override
    public DecodedBatch reread(int fromPartition, long offset, SentRecord sent, long knownAt) {
        entry = null;
        partition = fromPartition;
        rows.clear(partition);
        records.open(RecordCopies.batchOf(offset, sent));
        records.next();
        decode(knownAt);
        decoder.finish();
        return rows;
    }

    @Override
    public void seek(int newPartition, long from, long to) {
        entry = null;
        partition = newPartition;
        nextOffset = from;
        endOffset = to;
        entries.seek(newPartition, from, to);
    }

    @Override
    public @Nullable DecodedBatch next(int mostRecords) {
        rows.clear(partition);
        long bytes = 0;
        while ((rows.size() == 0 || (bytes < mostRecords * BYTES_PER_RECORD && rows.size() < mostRecords))
                && nextRecord()) {
            decode(records.offset());
            bytes += records.recordBytes();
        }
        decoder.finish();
        return rows.size() == 0 ? null : rows;
    }

    /** Decodes the current record, by the schemas that were known at an offset. */
    private void decode(long knownAt) {
        schemas.moveTo(partition, knownAt);
        String malformed = decoder.decode(partition, records);
        if (malformed != null) {
            rows.addBad(records.offset(), RecordCopies.of(records), BadRecord.WHOLE_RECORD, malformed);
        }
    }

    @Override
    public void close() {
        rows.close();
        entries.close();
    }

    private boolean nextRecord() {
        while (entry != null || openNextEntry()) {
            if (entry != null && nextRecordIn(entry)) {
                return true;
            }
            entry = null;
        }
        return false;
    }

    /** A batch that cannot be read is set aside, so that it does not hold up those after it. */
    private boolean nextRecordIn(Entry current) {
        try {
            while (records.next() && records.offset() < Math.min(endOffset, current.endOffset())) {
                if (records.offset() >= nextOffset) {
                    nextOffset = records.offset() + 1;
                    return true;
                }
            }
        } catch (ApiException e) {
            setAside(current, e);
        }
        return false;
    }

    private boolean openNextEntry() {
        decoder.finish();
        records.clear();
        Entry next = entries.next();
        if (next == null) {
            return false;
        }
        if (next.kind() == Entry.Kind.RECORDS) {
            try {
                records.open(next.header());
                entry = next;
            } catch (ApiException e) {
                setAside(next, e);
            }
        } else if (next.kind() == Entry.Kind.LOST && next.firstOffset() >= nextOffset) {
            rows.addBad(next.firstOffset(), SentRecord.LOST, BadRecord.WHOLE_RECORD, next.describeLoss());
        }
        return true;
    }

    private void setAside(Entry unreadable, ApiException cause) {
        byte[] batch = new byte[unreadable.batch().limit()];
        unreadable.batch().get(0, batch);
        long first = Math.max(nextOffset, unreadable.firstOffset());
        String reason =
                "offsets " + first + " to " + (unreadable.endOffset() - 1) + " cannot be read: " + cause.getMessage();
        rows.addBad(first, new SentRecord(null, batch, null), BadRecord.WHOLE_RECORD, reason);
    }
}
