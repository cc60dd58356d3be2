package io.frazil.kafka.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.Batches;
import io.frazil.kafka.Sources;
import io.frazil.kafka.format.WriterSchemas;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceReader;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DecodingReaderTest {
    private static final int[] ID = {0};

    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void close() {
        allocator.close();
    }

    @Test
    void aBatchThatCannotBeDecompressedIsSetAside() {
        ByteBuffer notGzip = Batches.of("{}", "{}").putShort(21, (short) 1);
        try (SourceReader reader = readerOf(entry(0, notGzip), entry(2, Batches.of("{\"id\":2}")))) {
            DecodedBatch batch = reader.next();
            assertThat(Sources.show(batch.rows(ID))).containsExactly("2");
            assertThat(batch.badRecords())
                    .singleElement()
                    .extracting(BadRecord::reason)
                    .asString()
                    .startsWith("offsets 0 to 1 cannot be read: the batch cannot be decompressed");
        }
    }

    @Test
    void malformedRecordsComeABoundedNumberAtATime() {
        String[] values = Collections.nCopies(Batch.FULL_ROWS + 1, "{").toArray(String[]::new);
        try (SourceReader reader = readerOf(entry(0, Batches.of(values)))) {
            assertThat(reader.next().badRecords()).hasSize(Batch.FULL_ROWS);
            assertThat(reader.next().badRecords()).extracting(BadRecord::offset).containsExactly((long)
                    Batch.FULL_ROWS);
            assertThat(reader.next()).isNull();
        }
    }

    private static Entry entry(long offset, ByteBuffer batch) {
        BatchHeader header = new BatchHeader(batch);
        header.assign(offset);
        return new Entry(Entry.Kind.RECORDS, offset, offset + header.count(), 0, batch.limit(), batch);
    }

    private SourceReader readerOf(Entry... entries) {
        SourceReader reader = new DecodingReader(
                Sources.define(List.of(SourceColumn.declared("id", SqlType.INT4, false))),
                ID,
                new FixedEntries(List.of(entries).iterator()),
                WriterSchemas.NONE,
                allocator);
        reader.seek(0, 0, Long.MAX_VALUE);
        return reader;
    }

    private record FixedEntries(Iterator<Entry> entries) implements EntrySource {
        @Override
        public void seek(int partition, long from, long to) {}

        @Override
        public Entry next() {
            return entries.hasNext() ? entries.next() : null;
        }

        @Override
        public void close() {}
    }
}
