package io.frazil.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.RealBroker;
import io.frazil.kafka.Sources;
import io.frazil.kafka.feed.Feeds;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.spool.ChangesByKey;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The disk stops at each write in turn. The sink is then opened again, and its epochs are replayed in another order. */
@Timeout(180)
class TopicSinkTest {
    private static final int PARTITIONS = 3;
    private static final int EPOCHS = 3;
    private static final int ROWS_PER_EPOCH = 400;
    private static final List<Field> COLUMNS = List.of(new Field("id", SqlType.INT4));

    private final ControlledDisk disk = new ControlledDisk();
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void anOwnTopicGetsEachRowOnce() {
        boolean crashed = true;
        for (int writes = 0; crashed; writes++) {
            Path data = folder.resolve("run" + writes);
            try (Topics topics = topics(data)) {
                topics.create("events", PARTITIONS);
            }
            crashed = crashAndRecover(data, Map.of("topic", "events"), writes);
        }
    }

    @Test
    @Tag("full")
    void anOutsideTopicGetsEachRowOnce() throws Exception {
        try (RealBroker broker = new RealBroker(folder);
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
            boolean crashed = true;
            for (int writes = 0; crashed; writes++) {
                String topic = "run" + writes;
                admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                        .all()
                        .get();
                crashed = crashAndRecover(folder.resolve(topic), outside(topic, broker), writes);
            }
            aRefusedRoundIsSentOnceTheTopicTakesIt(broker, admin);
        }
    }

    @Test
    void nothingIsSentOfAnEpochThatWasNotPublished() {
        Map<String, String> options = Map.of("topic", "events");
        try (Topics topics = topics(folder)) {
            topics.create("events", PARTITIONS);
            TopicSinks sinks = sinks(topics);
            TopicSinkDefinition definition = sinks.prepare(define(options));
            try (TopicSink sink = open(sinks, definition, folder)) {
                run(sink, 1);
                feed(sink, 2);
                sink.flush().join();
            }
            try (TopicSink sink = open(sinks, definition, folder)) {
                run(sink, 1);
            }
            assertHasEachRowOnce(topics, folder, options, 1);

            try (TopicSink sink = open(sinks, definition, folder)) {
                sink.start(0);
                assertThatThrownBy(sink.flush()::join).hasMessageContaining("ahead of the rest of the data folder");
            }
        }
    }

    private void aRefusedRoundIsSentOnceTheTopicTakesIt(RealBroker broker, Admin admin) throws Exception {
        admin.createTopics(List.of(new NewTopic("refusing", PARTITIONS, (short) 1)))
                .all()
                .get();
        Map<String, String> options = outside("refusing", broker);
        try (Topics topics = topics(folder);
                TopicSink sink = open(sinks(topics), sinks(topics).prepare(define(options)), folder)) {
            limitMessages(admin, 80); // enough for the marker that ends a transaction, but for no message
            assertThatThrownBy(() -> run(sink, 1)).hasMessageContaining("a message is too large for topic");
            assertThat(sink.status().state()).isEqualTo(TopicSinkStatus.State.RETRYING);
            limitMessages(admin, 1 << 20);
            sink.flush().join();
            assertHasEachRowOnce(topics, folder, options, 1);
        }
    }

    private static void limitMessages(Admin admin, int bytes) throws Exception {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, "refusing");
        ConfigEntry limit = new ConfigEntry("max.message.bytes", Integer.toString(bytes));
        admin.incrementalAlterConfigs(Map.of(topic, List.of(new AlterConfigOp(limit, AlterConfigOp.OpType.SET))))
                .all()
                .get();
        while (!admin.describeConfigs(List.of(topic))
                .all()
                .get()
                .get(topic)
                .get(limit.name())
                .value()
                .equals(limit.value())) {
            Thread.onSpinWait();
        }
    }

    /** Returns false if the first run needed no more than that many writes. */
    private boolean crashAndRecover(Path data, Map<String, String> options, int writes) {
        TopicSinkDefinition definition = define(options);
        try (Topics topics = topics(data);
                TopicSink sink = open(sinks(topics), definition, data)) {
            disk.writesLeft.set(writes);
            run(sink, EPOCHS);
        } catch (SqlException | CompletionException e) {
            assertThat(e).hasMessageContaining(ControlledDisk.STOPPED);
        }
        boolean crashed = disk.writesLeft.getAndSet(Long.MAX_VALUE) < 0;

        try (Topics topics = topics(data);
                TopicSink sink = open(sinks(topics), definition, data)) {
            for (int epoch = 1; epoch <= EPOCHS; epoch++) {
                feed(sink, epoch);
            }
            sink.publish(Map.of());
            sink.start(EPOCHS);
            sink.flush().join();
            assertHasEachRowOnce(topics, data, options, EPOCHS);
        }
        return crashed;
    }

    private void run(TopicSink sink, int epochs) {
        for (int epoch = 1; epoch <= epochs; epoch++) {
            feed(sink, epoch);
            sink.publish(Map.of());
            sink.start(epoch);
            sink.flush().join();
        }
    }

    private void feed(TopicSink sink, int epoch) {
        List<Integer> ids = new ArrayList<>(IntStream.range((epoch - 1) * ROWS_PER_EPOCH, epoch * ROWS_PER_EPOCH)
                .boxed()
                .toList());
        Collections.shuffle(ids, random);
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch batch = workspace.newBatch(Field.types(COLUMNS));
            for (int id : ids) {
                batch.column(0).appendLong(id);
                batch.endRow(1);
            }
            sink.accept(batch, epoch, 0);
        }
        sink.endEpoch(epoch, 0);
    }

    /** Reads as a source does, which is as a consumer of committed records. */
    private void assertHasEachRowOnce(Topics topics, Path data, Map<String, String> options, int epochs) {
        SourceDefinition source = Sources.define(
                List.of(SourceColumn.declared("id", SqlType.INT4, false)),
                options.entrySet().stream()
                        .flatMap(option -> List.of(option.getKey(), option.getValue()).stream())
                        .toArray(String[]::new));
        Feeds feeds = new Feeds(disk.storage(), data.resolve("feeds"), topics);
        List<Integer> ids = new ArrayList<>();
        try (Feed feed = feeds.open(1, source, feeds.locate(source))) {
            Offsets ends = Sources.awaitFlush(feed);
            for (int partition = 0; partition < PARTITIONS; partition++) {
                for (String id : Sources.read(feed, source, partition, 0, ends.offset(partition), 0)) {
                    byte[] key = ("{\"id\":" + id + "}").getBytes(UTF_8);
                    assertThat(BuiltInPartitioner.partitionForKey(key, PARTITIONS))
                            .isEqualTo(partition);
                    ids.add(Integer.valueOf(id));
                }
            }
        }
        Collections.sort(ids);
        assertThat(ids)
                .isEqualTo(IntStream.range(0, epochs * ROWS_PER_EPOCH).boxed().toList());
    }

    private Topics topics(Path data) {
        return new Topics(disk.storage(), data.resolve("topics"));
    }

    private TopicSinks sinks(Topics topics) {
        return new TopicSinks(disk.storage(), topics, Clock.systemUTC(), Long.MAX_VALUE);
    }

    private static TopicSink open(TopicSinks sinks, TopicSinkDefinition definition, Path data) {
        return sinks.open(definition, data.resolve("sink"), ChangesByKey.Presence.TRUSTED, rejected -> {
            throw new AssertionError(rejected);
        });
    }

    private static Map<String, String> outside(String topic, RealBroker broker) {
        return Map.of("topic", topic, "properties.bootstrap.server", broker.bootstrapServers());
    }

    private static TopicSinkDefinition define(Map<String, String> options) {
        Map<String, String> all = new HashMap<>(options);
        all.put("primary_key", "id");
        return new SinkClauses(new Options(all), "PLAIN", "JSON", Options.NONE)
                .define(new TopicSinkDefinition.Query("public", "sink", COLUMNS, null, true));
    }
}
