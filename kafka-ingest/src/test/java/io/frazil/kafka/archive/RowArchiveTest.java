package io.frazil.kafka.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.topic.Archive;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.BooleanSupplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;

final class RowArchiveTest {
    private static final long[] TIMES = {-1, 0, 5, 1_700_000_000_000L, -2, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 60};
    private static final byte[][] NAMES = {{}, {'a'}, {'a'}, {0}, {-1, -2}, "frazil.original".getBytes(US_ASCII)};
    private static final byte[][] VALUES = {null, {}, {0}, {-1, 2, 3}, new byte[40_000]};

    /** Keeps each row apart, in any order. */
    private record Rows(List<Batch> rows) implements RowStore {
        @Override
        public long endOffset(int partition) {
            return rows.size();
        }

        @Override
        public long endOfGroup(int partition, long from) {
            return Math.min(rows.size(), from + 7);
        }

        @Override
        public void read(int partition, long from, long to, BatchConsumer consumer, BooleanSupplier done) {
            rows.stream().takeWhile(row -> !done.getAsBoolean()).forEach(consumer::accept);
        }

        @Override
        public OptionalLong skipOlder(int partition, long from, long timestamp) {
            return from < rows.size() ? OptionalLong.of(from) : OptionalLong.empty();
        }
    }

    @Property(tries = 60, seed = "1")
    void everyRecordComesBackByteForByte(@ForAll long seed) {
        Random random = new Random(seed);
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            List<String> sent = new ArrayList<>();
            List<Long> times = new ArrayList<>();
            List<Batch> rows = new ArrayList<>();
            BatchRecords records = new BatchRecords();
            for (int offset = 0; offset < 20; offset++) {
                records.open(new BatchHeader(randomRecord(offset, random)));
                assertThat(records.next()).isTrue();
                sent.add(describe(records));
                times.add(records.timestamp());
                rows.add(workspace.newBatch(Field.types(RecordRows.COLUMNS)));
                new RecordRows().append(3, records, rows.get(offset));
            }
            Collections.shuffle(rows, random);
            RowArchive archive = new RowArchive(new Rows(rows), new RecordCache());

            int from = random.nextInt(10);
            assertThat(read(archive, from, 18)).isEqualTo(sent.subList(from, 18));
            int first = from;
            while (first < 20 && times.get(first) < 6) {
                first++;
            }
            assertThat(archive.findByTime(3, from, 6).map(TimedOffset::offset).orElse(20L))
                    .isEqualTo(first);
        }
    }

    @Test
    void aMissingRowIsAnErrorAndNeverSkipped() {
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch empty = workspace.newBatch(Field.types(RecordRows.COLUMNS));
            RowArchive archive = new RowArchive(new Rows(List.of(empty)), new RecordCache());
            assertThatThrownBy(() -> read(archive, 0, 1)).hasMessageEndingWith("lacks offset 0 of partition 3");
        }
    }

    private static List<String> read(Archive archive, long from, long to) {
        List<String> read = new ArrayList<>();
        BatchRecords records = new BatchRecords();
        try (Archive.Cursor entries = archive.read(3, from, to)) {
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                MemoryRecords.readableRecords(entry.batch()).firstBatch().ensureValid();
                assertThat(records.validate(entry.header())).isEqualTo(entry.maxTimestamp());
                for (records.open(entry.header()); records.next(); ) {
                    read.add(describe(records));
                }
            }
        }
        return read;
    }

    private static String describe(BatchRecords record) {
        int end = record.keyStart() + record.recordBytes();
        return record.offset() + " " + record.timestamp() + " " + record.keyLength() + " "
                + Arrays.hashCode(Arrays.copyOfRange(record.array(), record.keyStart(), end));
    }

    /** Kafka's own builder refuses some of what its protocol allows. */
    private static ByteBuffer randomRecord(long offset, Random random) {
        Bytes record = new Bytes().appendByte(0).appendByte(0).appendByte(0);
        append(VALUES, random, record);
        append(VALUES, random, record);
        int headers = random.nextInt(3);
        record.appendSignedVarint(headers);
        for (int i = 0; i < headers; i++) {
            append(NAMES, random, record);
            append(VALUES, random, record);
        }
        Bytes batch = new Bytes();
        BatchHeader.begin(batch);
        batch.appendSignedVarint(record.length()).append(record);
        long time = TIMES[random.nextInt(TIMES.length)];
        return BatchHeader.finish(batch, offset, 1, time, time);
    }

    private static void append(byte[][] choices, Random random, Bytes record) {
        byte[] chosen = choices[random.nextInt(choices.length)];
        if (chosen == null) {
            record.appendSignedVarint(-1);
        } else {
            record.appendSignedVarint(chosen.length).append(chosen);
        }
    }
}
