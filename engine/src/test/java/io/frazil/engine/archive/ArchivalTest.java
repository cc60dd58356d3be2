package io.frazil.engine.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.option.Options;
import io.frazil.iceberg.archive.ArchiveDefinition;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.iceberg.archive.ArchiveWriter;
import io.frazil.iceberg.catalog.Catalogs;
import io.frazil.kafka.archive.RecordCache;
import io.frazil.kafka.archive.RecordRows;
import io.frazil.kafka.archive.RowArchive;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Disk;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ArchivalTest {
    /** Every file of the lake and every removal, in the lake or the log, ends with one of these. */
    private static final Set<String> CRASH_POINTS = Set.of("syncFolder", "delete");

    @TempDir
    Path home;

    private final BufferAllocator allocator = new RootAllocator();
    private final Storage plain = new Storage(new LocalDisk(), failure -> {});
    private final AtomicInteger stepsLeft = new AtomicInteger(Integer.MAX_VALUE);
    private ArchiveDefinition definition;

    /** A server's parts, from its start until it dies. */
    private final class Life implements AutoCloseable {
        final Topics topics;
        final Topic topic;
        final ArchiveWriter writer;
        final RowArchive archive;
        final Archival archival;

        Life(String topicsFolder) {
            Storage storage = new Storage(dyingDisk(), failure -> {});
            topics = new Topics(storage, home.resolve(topicsFolder));
            topic = topics.find("t").orElseGet(() -> topics.create("t", 1, TopicSettings.DEFAULT.withArchive("")));
            Catalogs catalogs = new Catalogs(storage, home.resolve("warehouse"));
            catalogs.embedded();
            ArchiveTable table = new ArchiveTable(definition, catalogs::open, RecordRows.COLUMNS);
            writer = new ArchiveWriter(table, storage, home.resolve("unsettled"), () -> false);
            LakeRows rows = new LakeRows(table);
            archive = new RowArchive(rows, new RecordCache());
            topic.setArchive(archive);
            archival = new Archival(topic, table, writer, rows, archive, allocator);
        }

        void closeSegmentWith(String... values) {
            SimpleRecord[] records = Stream.of(values)
                    .map(value -> new SimpleRecord(1000, value.getBytes(UTF_8)))
                    .toArray(SimpleRecord[]::new);
            topic.produce(
                            0,
                            MemoryRecords.withRecords(Compression.NONE, records).buffer())
                    .join();
            topic.partition(0).roll();
        }

        /** Trims as eagerly as retention ever could. */
        void archiveAndTrim() {
            try {
                while (archival.step()) {
                    topic.partition(0).trim(archive.endOffset(0));
                }
            } finally {
                topic.partition(0).trim(archive.endOffset(0));
            }
        }

        List<String> values() {
            List<String> values = new ArrayList<>();
            BatchRecords records = new BatchRecords();
            try (TopicCursor entries = new TopicCursor()) {
                entries.seek(topic, 0, 0, topic.partition(0).endOffset());
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    for (records.open(entry.header()); records.next(); ) {
                        values.add(new String(records.array(), records.valueStart(), records.valueLength(), UTF_8));
                    }
                }
            }
            return values;
        }

        @Override
        public void close() {
            try (topics) {
                writer.close();
            } finally {
                stepsLeft.set(Integer.MAX_VALUE);
            }
        }
    }

    @BeforeEach
    void createTable() {
        definition = ArchiveTable.create(
                "t", Options.NONE, new Catalogs(plain, home.resolve("warehouse"))::open, RecordRows.COLUMNS);
    }

    @AfterEach
    void checkForLeaks() {
        allocator.close();
    }

    @Test
    @Tag("full")
    void aCrashAtAnyStepLosesNothingAndRepeatsNothing() throws IOException {
        List<String> sent = new ArrayList<>();
        for (boolean crashed = true; crashed; ) {
            sent.add("record " + sent.size());
            try (Life doomed = new Life("topics")) {
                doomed.closeSegmentWith(sent.get(sent.size() - 1));
                stepsLeft.set(sent.size());
                try {
                    doomed.archiveAndTrim();
                } catch (RuntimeException e) {
                    assertThat(e).hasStackTraceContaining("the process is dead");
                }
                crashed = stepsLeft.get() <= 0;
            }
            try (Life recovered = new Life("topics")) {
                assertThat(recovered.values()).isEqualTo(sent);
                recovered.archiveAndTrim();
                assertThat(recovered.topic.partition(0).startOffset()).isEqualTo(sent.size());
                assertThat(recovered.values()).isEqualTo(sent);
            }
        }
        assertThat(sent).hasSizeGreaterThan(10);

        var operations = new Catalogs(plain, home.resolve("warehouse"))
                .embedded()
                .find("topics", "t", location -> {})
                .orElseThrow();
        assertThat(operations.current().currentSnapshot().summary())
                .containsEntry("total-records", Integer.toString(sent.size()));
        long added = operations.current().snapshots().stream()
                .mapToLong(snapshot -> Long.parseLong(snapshot.summary().getOrDefault("added-data-files", "0")))
                .sum();
        try (Stream<Path> files = Files.walk(home.resolve("warehouse"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet")))
                    .hasSize((int) added);
        }
    }

    @Test
    void findsOffsetsAndTimesAmongManyRowGroups() {
        Random random = new Random(1);
        List<String> sent = IntStream.range(0, 300)
                .mapToObj(i -> new BigInteger(100_000, random).toString(16))
                .toList();
        try (Life life = new Life("topics")) {
            life.closeSegmentWith(sent.toArray(String[]::new));
            life.archiveAndTrim();
            assertThat(life.archive.store().endOfGroup(0, 0)).isLessThan(150);
            assertThat(life.values().equals(sent)).isTrue();
            assertThat(life.topic.findByTime(0, 1000).orElseThrow().offset()).isZero();
            assertThat(life.archive.findByTime(0, 222, 0).orElseThrow().offset())
                    .isEqualTo(222);
            assertThat(life.topic.findByTime(0, 1001)).isEmpty();
        }
    }

    @Test
    void compactionKeepsEveryOffsetReadable() {
        List<String> sent = IntStream.range(0, 9).mapToObj(Integer::toString).toList();
        try (Life life = new Life("topics")) {
            for (String value : sent) {
                life.closeSegmentWith(value);
                life.archiveAndTrim();
            }
            assertThat(life.archive.store().endOfGroup(0, 0)).isEqualTo(8);
            assertThat(life.values()).isEqualTo(sent);
        }
    }

    @Test
    void aLogThatTheTableDoesNotContinueKeepsItsRecords() {
        try (Life original = new Life("topics")) {
            original.closeSegmentWith("a", "b");
            original.archiveAndTrim();
        }
        try (Life restored = new Life("restored")) {
            restored.closeSegmentWith("a");
            assertThatThrownBy(restored::archiveAndTrim).hasMessageContaining("is at offset 2, beyond the end");
            restored.closeSegmentWith("another");
            assertThatThrownBy(restored::archiveAndTrim).hasMessageContaining("has another record at offset 1");
            assertThat(restored.values()).containsExactly("a", "another");
        }
    }

    /** Fails before or after a step once its steps have run out, and then for good. */
    private Disk dyingDisk() {
        Disk real = new LocalDisk();
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (self, method, arguments) -> {
                    try {
                        step(method.getName());
                        Object result = method.invoke(real, arguments);
                        step(method.getName());
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private void step(String name) {
        if ((CRASH_POINTS.contains(name) ? stepsLeft.decrementAndGet() : stepsLeft.get()) <= 0) {
            throw new IllegalStateException("the process is dead");
        }
    }
}
