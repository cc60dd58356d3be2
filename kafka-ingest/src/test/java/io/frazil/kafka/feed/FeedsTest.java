package io.frazil.kafka.feed;

import static io.frazil.kafka.Sources.awaitFlush;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.type.SqlType;
import io.frazil.kafka.Batches;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.OpenPorts;
import io.frazil.kafka.Polling;
import io.frazil.kafka.Sources;
import io.frazil.kafka.server.KafkaServer;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.source.SourceReader;
import io.frazil.kafka.topic.Topics;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a test takes {@code outside}, the same topic is also read through the Kafka port, as an outside one. */
class FeedsTest {
    private static final List<SourceColumn> COLUMNS = List.of(
            SourceColumn.declared("id", SqlType.INT4, true), SourceColumn.declared("amount", SqlType.INT4, false));

    @TempDir
    Path folder;

    private final ControlledDisk disk = new ControlledDisk();
    private final OpenPorts ports = new OpenPorts();
    private Topics topics;
    private KafkaServer server;
    private Feeds feeds;

    @BeforeEach
    void start() {
        topics = new Topics(disk.storage(), folder.resolve("topics"));
        server = ports.serve(topics, 0);
        feeds = new Feeds(disk.storage(), folder.resolve("feeds"), topics);
    }

    @AfterEach
    void stop() {
        server.close();
        topics.close();
        ports.close();
    }

    @Test
    void aBadValueIsBadOnlyForTheReadersOfItsColumn() {
        produce(Batches.of("{\"id\":1,\"amount\":10}", "{\"id\":2,\"amount\":\"ten\"}", null, "{\"amount\":40}"));
        try (Feed feed = open(define(false, COLUMNS));
                BufferAllocator allocator = new RootAllocator();
                SourceReader reader = feed.newReader(define(false, COLUMNS), new int[] {1, 0}, allocator)) {
            reader.seek(0, 0, 4);
            DecodedBatch batch = reader.next();
            assertThat(Sources.show(batch.rows(new int[] {0}))).containsExactly("1", "2", "null");
            assertThat(Sources.show(batch.rows(new int[] {1}))).containsExactly("10", "40");
            assertThat(Sources.show(batch.rows(new int[] {1, 0, 1}))).containsExactly("10|1|10", "40|null|40");
            assertThat(batch.rows(new int[0]).size()).isEqualTo(3);
            assertThat(batch.badRecords()).extracting(BadRecord::column).containsExactly(1, BadRecord.WHOLE_RECORD);
            assertThat(batch.badRecords().get(0).value()).asString(UTF_8).isEqualTo("{\"id\":2,\"amount\":\"ten\"}");
            assertThat(batch.badRecords())
                    .extracting(BadRecord::reason)
                    .containsExactly(
                            "column \"amount\" cannot hold \"ten\": a whole number is expected", "the value is null");
            assertThat(reader.next()).isNull();
            assertThatThrownBy(() -> topics.drop("events")).hasMessageContaining("is read by a source");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void includedColumnsComeFromTheRecord(boolean outside) {
        Header[] headers = {new RecordHeader("trace", new byte[] {'a'}), new RecordHeader("trace", new byte[] {'b'})};
        produce(Batches.of(
                Compression.gzip().build(),
                new SimpleRecord(1500, new byte[] {'k'}, "\ufeff{\"a\":1}".getBytes(UTF_8), headers),
                new SimpleRecord(2500, null, "{}".getBytes(UTF_8)),
                new SimpleRecord(3500, new byte[] {-1}, "{}".getBytes(UTF_8))));
        List<SourceColumn> columns = List.of(
                SourceColumn.included("key", null, SqlType.TEXT, "k"),
                SourceColumn.included("partition", null, null, null),
                SourceColumn.included("offset", null, null, null),
                SourceColumn.included("timestamp", null, null, null),
                SourceColumn.included("payload", null, null, null),
                SourceColumn.included("header", "trace", SqlType.VARCHAR, null),
                SourceColumn.included("header", null, null, null));
        try (Feed feed = open(define(outside, columns))) {
            awaitFlush(feed);
            assertThat(Sources.read(feed, define(outside, columns), 0, 0, 3, 0, 1, 2, 3, 4, 5))
                    .containsExactly(
                            "k|0|0|1970-01-01 00:00:01.5+00|{\"a\": 1}|b",
                            "null|0|1|1970-01-01 00:00:02.5+00|{}|null",
                            "!2 column \"k\" cannot hold the record's key: invalid byte sequence for encoding \"UTF8\": 0xff");
            assertThat(Sources.read(feed, define(outside, columns), 0, 0, 2, 6))
                    .satisfiesExactly(
                            all -> assertThat(all).matches(".*trace.*x61.*trace.*x62.*"),
                            none -> assertThat(none).isEqualTo("{}"));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSourceStartsWhereItIsToldAndFollowsNewPartitions(boolean outside) {
        produce(Batches.of(
                Compression.NONE,
                new SimpleRecord(100, id(0).getBytes(UTF_8)),
                new SimpleRecord(200, id(1).getBytes(UTF_8))));
        assertThat(startOf(outside, "scan.startup.mode", "latest")).isEqualTo(2);
        assertThat(startOf(outside, "scan.startup.timestamp.millis", "150")).isEqualTo(1);
        assertThat(startOf(outside, "scan.startup.timestamp.millis", "250")).isEqualTo(2);

        AtomicInteger growths = new AtomicInteger();
        try (Feed feed = open(define(outside, COLUMNS))) {
            feed.onGrowth(growths::incrementAndGet);
            topics.grow("events", 2);
            topics.getOrCreate("events").produce(1, Batches.of(id(2))).join();
            assertThat(awaitFlush(feed).byPartition()).containsExactly(2L, 1L);
            Polling.until(() -> growths.get() > 0);
            assertThat(Sources.read(feed, define(outside, COLUMNS), 0, 1, 2, 0)).containsExactly("1");
            assertThat(Sources.read(feed, define(outside, COLUMNS), 1, 0, 1, 0)).containsExactly("2");
        }
    }

    @Test
    void outsideHistoryIsReadFromTheBrokerAndTheRecentPartWithoutIt() {
        int count = 8000;
        String padding = " ".repeat(5000);
        for (int first = 0; first < count; first += 500) {
            String[] values = IntStream.range(first, first + 500)
                    .mapToObj(id -> id(id) + padding)
                    .toArray(String[]::new);
            produce(Batches.of(first == 0 ? Compression.lz4().build() : Compression.NONE, Batches.records(values)));
        }
        SourceDefinition source = define(true, COLUMNS);
        SourceOrigin origin = feeds.locate(source);
        long localStart;
        try (Feed feed = feeds.open(1, source, origin)) {
            // The copy runs only so far ahead of what has been applied.
            Polling.until(() ->
                    feed.durableEnds().partitions() > 0 && feed.durableEnds().offset(0) >= count / 2);
            feed.applied(feed.durableEnds());
            feed.checkpointed(awaitFlush(feed));
            localStart = feed.endAfter(0, 0, 0);
            assertThat(localStart).isBetween(1000L, count - 1L);
            assertThat(Sources.read(feed, source, 0, 0, count, 0))
                    .isEqualTo(IntStream.range(0, count)
                            .mapToObj(Integer::toString)
                            .toList());
            assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(null, null))
                    .noneMatch(bean -> bean.toString().contains("frazil-"));
            feeds.retainOnly(Set.of());
        }
        server.close();
        try (Feed recovered = feeds.open(1, source, origin)) {
            assertThat(recovered.durableEnds().offset(0)).isEqualTo(count);
            assertThat(Sources.read(recovered, source, 0, localStart, count, 0)).hasSize(count - (int) localStart);
        }
        feeds.retainOnly(Set.of());
        assertThat(folder.resolve("feeds")).isEmptyDirectory();
    }

    @Test
    void anOutsideTopicMustExistAndStayTheSame() {
        SourceDefinition source = define(true, COLUMNS);
        assertThatThrownBy(() -> feeds.locate(source)).hasMessageMatching("topic \"events\" at .* does not exist");
        produce(Batches.of(id(0)));
        try (Feed feed = open(source)) {
            awaitFlush(feed);
            topics.drop("events");
            produce(Batches.of(id(1), id(2)));
            Polling.until(() -> feed.lastError().orElse("").contains("was deleted and created again"));
            assertThatThrownBy(feed::flushEnds).hasMessageContaining("was deleted and created again");
            assertThat(feed.durableEnds().offset(0)).isEqualTo(1);
        }
    }

    private SourceDefinition define(boolean outside, List<SourceColumn> columns) {
        return outside ? Sources.define(columns, "properties.bootstrap.server", address()) : Sources.define(columns);
    }

    private long startOf(boolean outside, String option, String value) {
        SourceDefinition source = outside
                ? Sources.define(COLUMNS, option, value, "properties.bootstrap.server", address())
                : Sources.define(COLUMNS, option, value);
        return feeds.locate(source).start().offset(0);
    }

    private String address() {
        return "127.0.0.1:" + server.port();
    }

    private Feed open(SourceDefinition source) {
        return feeds.open(1, source, feeds.locate(source));
    }

    private void produce(ByteBuffer batch) {
        topics.getOrCreate("events").produce(0, batch).join();
    }

    private static String id(int id) {
        return "{\"id\":" + id + "}";
    }
}
