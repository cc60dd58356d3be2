package io.frazil.kafka.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.Batches;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.record.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionLogTest {
    private static final int SEGMENT_BYTES = 100_000;
    private static final int VALUE_BYTES = 3000;
    private static final int ENTRIES = 500;

    @TempDir
    Path folder;

    private final ControlledDisk disk = new ControlledDisk();
    private PartitionLog log;

    /** Offset 0 is an idempotent producer's; any other has its offset, times ten, as its time. */
    @BeforeEach
    void fill() {
        log = new PartitionLog(disk.storage(), folder, 0, SEGMENT_BYTES);
        append(Batches.idempotent(7, 0, 0, "first"), 0);
        for (int offset = 1; offset < ENTRIES; offset++) {
            append(Batches.of(Compression.NONE, new SimpleRecord(offset * 10L, new byte[VALUE_BYTES])), offset * 10L);
        }
        log.commit();
    }

    @AfterEach
    void close() {
        log.close();
    }

    @Test
    void recoveryReadsOnlyTheRecentLogButKnowsAllProducers() {
        disk.bytesRead.set(0);
        reopen();
        assertThat(disk.bytesRead.get()).isLessThan(3L * SEGMENT_BYTES);
        assertThat(log.endOffset()).isEqualTo(ENTRIES);
        assertThat(log.findRepeat(new BatchHeader(Batches.idempotent(7, 0, 0, "first"))))
                .hasValue(0);
        assertThatThrownBy(() -> log.findRepeat(new BatchHeader(Batches.idempotent(7, 0, 2, "third"))))
                .isInstanceOf(OutOfOrderSequenceException.class);
    }

    @Test
    void everyOffsetIsFoundByNumberTimeAndSize() {
        reopen();
        for (long offset = 1; offset < ENTRIES; offset++) {
            assertThat(offsets(offset, offset + 1)).containsExactly(offset);
            assertThat(log.findByTime(0, offset * 10 - 5)).contains(new PartitionLog.TimedOffset(offset, offset * 10));
            assertThat(log.endAfter(offset, 0)).isBetween(offset + 1, offset + 7);
            assertThat(log.endAfter(offset, 50L * VALUE_BYTES)).isBetween(Math.min(offset + 42, ENTRIES), offset + 57);
        }
        assertThat(log.findByTime(0, ENTRIES * 10)).isEmpty();
        assertThat(log.endAfter(ENTRIES, Long.MAX_VALUE)).isEqualTo(ENTRIES);
    }

    @Test
    void readersSeeOnlyWhatIsCommitted() {
        append(Batches.of("late"), 0);
        assertThat(offsets(ENTRIES, ENTRIES + 1)).isEmpty();
        assertThat(log.endAfter(ENTRIES - 1, 0)).isEqualTo(ENTRIES);
        log.commit();
        assertThat(offsets(ENTRIES, ENTRIES + 1)).containsExactly((long) ENTRIES);
    }

    @Test
    void aSnapshotThatWasNotWrittenIsMadeUpForByReplay() throws IOException {
        Files.delete(folder.resolve("snapshot"));
        reopen();
        assertThat(offsets(0, ENTRIES))
                .isEqualTo(LongStream.range(0, ENTRIES).boxed().toList());
    }

    @Test
    void trimmingWaitsForOpenCursorsAndLasts() {
        try (EntryCursor cursor = new EntryCursor()) {
            cursor.seek(log, 100, ENTRIES);
            log.trim(400);
            assertThat(log.startOffset()).isBetween(60L, 100L);
            assertThat(cursor.next().firstOffset()).isEqualTo(100);
        }
        log.trim(400);
        reopen();
        assertThat(log.startOffset()).isBetween(360L, 400L);
        assertThat(offsets(0, ENTRIES)).startsWith(log.startOffset()).endsWith(ENTRIES - 1L);
    }

    private void reopen() {
        log.close();
        log = new PartitionLog(disk.storage(), folder, 0, SEGMENT_BYTES);
    }

    private void append(ByteBuffer batch, long timestamp) {
        long offset = log.nextOffset();
        new BatchHeader(batch).assign(offset);
        log.append(new Entry(Entry.Kind.RECORDS, offset, offset + 1, timestamp, batch.limit(), batch));
    }

    private List<Long> offsets(long from, long to) {
        List<Long> found = new ArrayList<>();
        try (EntryCursor cursor = new EntryCursor()) {
            cursor.seek(log, from, to);
            for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
                found.add(entry.header().baseOffset());
            }
        }
        return found;
    }
}
