package io.frazil.kafka.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.Batches;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.Polling;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnsupportedForMessageFormatException;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicsTest {
    @TempDir
    Path folder;

    private final ControlledDisk disk = new ControlledDisk();
    private Topics topics;
    private Topic topic;

    @BeforeEach
    void open() {
        topics = new Topics(disk.storage(), folder);
        topic = topics.getOrCreate("events");
    }

    @AfterEach
    void close() {
        topics.close();
    }

    @Test
    void topicsKeepTheirIdsAndPartitionsUntilTheyAreDropped() {
        Topic other = topics.create("Other", 2);
        topics.grow("Other", 3);
        Topic dropped = topic;
        assertThat(topics.drop("events")).isTrue();
        restart();
        assertThat(topics.find(other.id()).orElseThrow().partitionCount()).isEqualTo(3);
        assertThat(topics.find(dropped.id())).isEmpty();
        assertThat(topics.list()).extracting(Topic::name).containsExactly("Other", "events");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "../up", "a/b", "a b", "é"})
    void namesThatKafkaRefusesAreRefused(String name) {
        assertThatThrownBy(() -> topics.create(name, 1)).hasMessageContaining("invalid topic name");
    }

    @Test
    void nothingIsAnsweredOrVisibleBeforeItsFsyncWhichThoseWaitingShare() {
        int before = disk.syncsStarted.get();
        disk.syncsMayFinish = new CompletableFuture<>();
        CompletableFuture<Long> first = topic.produce(0, Batches.of("a", "b"));
        Polling.until(() -> disk.syncsStarted.get() > before);
        List<CompletableFuture<Long>> later = Stream.of("c", "d", "e")
                .map(value -> topic.produce(0, Batches.of(value)))
                .toList();
        assertThat(first).isNotDone();
        assertThat(topic.partition(0).endOffset()).isZero();

        disk.syncsMayFinish.complete(null);
        assertThat(later.stream().map(CompletableFuture::join)).containsExactly(2L, 3L, 4L);
        assertThat(disk.syncsStarted.get()).isEqualTo(before + 2);
    }

    @Test
    void aProducersLastFiveBatchesAreRecognizedAfterARestart() {
        long producer = topics.newProducerId();
        for (int batch = 0; batch < 6; batch++) {
            produce(Batches.idempotent(producer, 0, 2 * batch, "a", "b"));
        }
        restart();
        assertThat(topics.newProducerId()).isGreaterThan(producer);
        for (int batch = 1; batch <= 6; batch++) {
            assertThat(produce(Batches.idempotent(producer, 0, 2 * batch, "a", "b")))
                    .isEqualTo(2L * batch);
        }
        assertRefused(Batches.idempotent(producer, 0, 0, "a", "b"), OutOfOrderSequenceException.class);
        assertRefused(Batches.idempotent(producer, 0, 15, "gap"), OutOfOrderSequenceException.class);
        assertThat(produce(Batches.idempotent(producer, 1, 0, "new epoch"))).isEqualTo(14);
        assertRefused(Batches.idempotent(producer, 0, 14, "old epoch"), InvalidProducerEpochException.class);
    }

    @Test
    void sequenceNumbersWrapAround() {
        produce(Batches.idempotent(1, 0, Integer.MAX_VALUE, "a", "b"));
        assertThat(produce(Batches.idempotent(1, 0, 1, "c"))).isEqualTo(2);
    }

    @Test
    void aNearlyFullDiskRefusesABatchWhichNoLaterOneOvertakes() {
        disk.free = 1000;
        assertRefused(Batches.idempotent(1, 0, 0, "a"), KafkaStorageException.class);
        disk.free = Long.MAX_VALUE;
        assertRefused(Batches.idempotent(1, 0, 1, "b"), OutOfOrderSequenceException.class);
        assertThat(produce(Batches.idempotent(1, 0, 0, "a"))).isZero();
    }

    @Test
    void malformedBatchesAreRefused() {
        assertRefused(ByteBuffer.allocate(0), InvalidRecordException.class);
        assertRefused(Batches.of("value").put(70, (byte) 0), CorruptRecordException.class);
        assertRefused(Batches.of("value").limit(65), InvalidRecordException.class);
        assertRefused(Batches.resealed(Batches.of("a").putInt(57, 2).putInt(23, 1)), InvalidRecordException.class);
        assertRefused(Batches.resealed(Batches.of("a", "b").putInt(57, 1).putInt(23, 0)), InvalidRecordException.class);
        assertRefused(Batches.resealed(Batches.of("a").putShort(21, (short) 7)), InvalidRecordException.class);
        assertRefused(
                MemoryRecords.withRecords((byte) 1, Compression.NONE, Batches.records("old"))
                        .buffer(),
                UnsupportedForMessageFormatException.class);
        assertRefused(
                MemoryRecords.withTransactionalRecords(Compression.NONE, 1, (short) 0, 0, Batches.records("a"))
                        .buffer(),
                InvalidRecordException.class);
        assertThat(produce(Batches.of("good"))).isZero();
    }

    @Test
    void batchesPastTheLimitsAreRefused() {
        assertRefused(
                Batches.of(Compression.NONE, new SimpleRecord(new byte[16 << 20])), RecordTooLargeException.class);
        SimpleRecord huge = new SimpleRecord(new byte[32 << 20]);
        assertRefused(Batches.of(Compression.zstd().build(), huge), RecordTooLargeException.class);
        assertRefused(Batches.of(Compression.snappy().build(), huge), RecordTooLargeException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void aDamagedBodyIsRefusedUnlessKafkasOwnReaderCanReadIt(String codec) {
        Random chance = new Random(1);
        for (int attempt = 0; attempt < 200; attempt++) {
            ByteBuffer batch =
                    Batches.of(Compression.of(codec).build(), Batches.records("one", "two two two", "three"));
            batch.put(chance.nextInt(Batches.HEADER_BYTES, batch.limit()), (byte) chance.nextInt());
            try {
                produce(Batches.resealed(batch));
                assertThat(MemoryRecords.readableRecords(batch).records()).hasSize(3);
            } catch (CompletionException e) {
                assertThat(e).hasCauseInstanceOf(ApiException.class);
            }
        }
    }

    @Test
    void onlyAReaderThatHadCaughtUpSlowsProducers() {
        AtomicLong total = new AtomicLong(2 * Pacing.MAX_LAG_BYTES);
        Pacing pacing = new Pacing(total::get);
        try (Pacing.Follower follower = pacing.follow()) {
            follower.report(total.get());
            assertThat(pacing.delay(1 << 24)).isDone();

            follower.report(0);
            total.addAndGet(Pacing.MAX_LAG_BYTES + 1);
            CompletableFuture<Void> held = pacing.delay(1 << 24);
            pacing.delay(1000).join();
            assertThat(held).isNotDone();
            follower.report(Pacing.MAX_LAG_BYTES);
            assertThat(held).isDone();
        }
    }

    private void restart() {
        close();
        open();
    }

    private long produce(ByteBuffer batch) {
        return topic.produce(0, batch).join();
    }

    private void assertRefused(ByteBuffer batch, Class<? extends ApiException> error) {
        long end = topic.partition(0).endOffset();
        assertThatThrownBy(() -> produce(batch)).hasCauseInstanceOf(error);
        assertThat(topic.partition(0).endOffset()).isEqualTo(end);
    }
}
