package io.frazil.kafka.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.Batches;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
    @TempDir
    Path folder;

    private Topics topics;
    private Topic topic;

    @BeforeEach
    void open() {
        openAt(10_000);
    }

    @AfterEach
    void close() {
        topics.close();
    }

    @Test
    void aQuietTopicEmptiesAndKeepsItsOffsets() {
        set("retention.ms", "5000");
        produceAt(4_000, 6_000, 8_000);
        topics.sweep();
        assertThat(topic.startOffset(0)).isEqualTo(1);
        assertThat(topic.findByTime(0, 0)).contains(new TimedOffset(1, 6_000));

        restartAt(20_000);
        assertThat(topic.startOffset(0)).isEqualTo(1);
        topics.sweep();
        assertThat(topic.startOffset(0)).isEqualTo(3);
        assertThat(readFromDisk()).isEmpty();

        restartAt(20_000);
        produceAt(20_000);
        assertThat(readFromDisk()).containsExactly(3L);
    }

    @Test
    void recordsWithoutATimeAgeFromTheirArrival() {
        set("retention.ms", "5000");
        produceAt(-1);
        topics.sweep();
        assertThat(topic.startOffset(0)).isZero();
        restartAt(15_001);
        topics.sweep();
        assertThat(topic.startOffset(0)).isEqualTo(1);
    }

    @Test
    void retentionBySizeKeepsAtLeastThatMuch() {
        produceAt(new long[40]);
        set("retention.bytes", "2500");
        assertThat(topic.startOffset(0)).isEqualTo(37);
    }

    @Test
    void aCompactedTopicExpiresOnlyIfItsPolicyAlsoDeletes() {
        set("cleanup.policy", "compact");
        set("delete.retention.ms", "1");
        set("retention.ms", "1000");
        produceAt(1, 2, 10_000);
        restartAt(10_000);
        topics.sweep();
        assertThat(topic.startOffset(0)).isZero();

        set("cleanup.policy", "compact, delete");
        topics.sweep();
        assertThat(topic.startOffset(0)).isEqualTo(2);
    }

    @Test
    void whatIsHeldLeavesTheDiskOnlyOnceItIsReleased() {
        produceAt(1, 2, 3);
        Holds.Hold scan = topic.holds().holdRetained();
        Holds.Hold recovery = topic.holds().holdLocal();
        set("retention.ms", "1000");
        topics.sweep();
        assertThat(topic.startOffset(0)).isEqualTo(3);
        assertThat(scan.offset(0)).isZero();

        recovery.advance(new long[] {3});
        topics.sweep();
        assertThat(readFromDisk()).containsExactly(0L, 1L, 2L);
        scan.close();
        topics.sweep();
        assertThat(readFromDisk()).isEmpty();
    }

    @Test
    void deletedRecordsStayDeleted() {
        produceAt(9, 5, 7, 6);
        topics.deleteRecords(topic, 0, 2);
        topics.deleteRecords(topic, 0, 1);
        assertThatThrownBy(() -> topics.deleteRecords(topic, 0, 5)).isInstanceOf(OffsetOutOfRangeException.class);
        restartAt(10_000);
        assertThat(topic.startOffset(0)).isEqualTo(2);
        assertThat(topic.findNewest(0)).contains(new TimedOffset(2, 7));
    }

    @Test
    void anArchivedTopicFreesOnlyWhatItsArchiveHasAndLosesNothing() {
        topics.alter("events", settings -> settings.withArchive("test").with("retention.ms", "1000"));
        produceAt(1, 2);
        topics.sweep();
        assertThat(topic.partition(0).startOffset()).isZero();

        topic.setArchive(new EmptyEntries(2));
        topics.sweep();
        produceAt(3);
        topics.sweep();
        assertThat(topic.partition(0).startOffset()).isEqualTo(2);
        assertThat(topic.startOffset(0)).isZero();
        assertThat(readFromDisk()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void nothingLeavesForAnArchiveThatIsBeingGivenUp() throws InterruptedException {
        topics.alter("events", settings -> settings.withArchive("test").with("retention.ms", "1000"));
        produceAt(1, 2);
        topics.sweep();
        produceAt(3);
        topic.setArchive(new EmptyEntries(2));
        Thread sweep = new Thread(topics::sweep);
        topics.alter("events", settings -> {
            sweep.start();
            while (sweep.isAlive() && sweep.getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
            return TopicSettings.DEFAULT;
        });
        sweep.join();
        assertThat(topic.startOffset(0)).isZero();
    }

    @Test
    void settingsAreHonouredOrRefused() {
        set("max.message.bytes", "500");
        restartAt(10_000);
        assertThatThrownBy(() -> produceAt(1)).hasCauseInstanceOf(RecordTooLargeException.class);
        assertThatThrownBy(() -> set("compression.type", "gzip")).hasMessageContaining("compression.type=gzip");
        assertThatThrownBy(() -> set("retention.ms", "soon")).hasMessageContaining("invalid value");
    }

    private record EmptyEntries(long end) implements Archive {
        @Override
        public long endOffset(int partition) {
            return end;
        }

        @Override
        public Cursor read(int partition, long from, long to) {
            Iterator<Long> offsets = LongStream.range(from, to).iterator();
            return new Cursor() {
                @Override
                public Entry next() {
                    long offset = offsets.hasNext() ? offsets.next() : -1;
                    return offset < 0 ? null : Entry.withoutRecords(Entry.Kind.EMPTY, offset, offset + 1);
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Optional<TimedOffset> findByTime(int partition, long from, long timestamp) {
            return Optional.empty();
        }
    }

    private void openAt(long millis) {
        topics = new Topics(
                new ControlledDisk().storage(), folder, Clock.fixed(Instant.ofEpochMilli(millis), ZoneOffset.UTC));
        topic = topics.getOrCreate("events");
    }

    private void restartAt(long millis) {
        close();
        openAt(millis);
    }

    private void set(String key, String value) {
        topics.alter("events", settings -> settings.with(key, value));
    }

    private void produceAt(long... timestamps) {
        for (long timestamp : timestamps) {
            topic.produce(0, Batches.of(Compression.NONE, new SimpleRecord(timestamp, new byte[1000])))
                    .join();
        }
    }

    private List<Long> readFromDisk() {
        List<Long> offsets = new ArrayList<>();
        try (TopicCursor cursor = new TopicCursor()) {
            cursor.seek(topic, 0, 0, Long.MAX_VALUE);
            for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
                offsets.add(entry.firstOffset());
            }
        }
        return offsets;
    }
}
