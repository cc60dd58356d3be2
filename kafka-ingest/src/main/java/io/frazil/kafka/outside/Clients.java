package io.frazil.kafka.outside;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** Makes Kafka clients that join no group, create no topic, send no telemetry and leave nothing in JMX. */
final class Clients {
    static final Duration TIMEOUT = Duration.ofSeconds(8);

    private Clients() {}

    static Admin admin(String servers) {
        String id = newClientId();
        Admin admin = Admin.create(settings(servers, id));
        hideFromJmx("kafka.admin.client", id);
        return admin;
    }

    /** A consumer of committed records that never moves to another offset by itself. */
    static Consumer<ByteBuffer, ByteBuffer> consumer(String servers, Runnable onMetadata) {
        String id = newClientId();
        Map<String, Object> settings = settings(servers, id);
        settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 20_000);
        settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);
        settings.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        settings.put(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG, 30_000);
        Consumer<ByteBuffer, ByteBuffer> consumer =
                new KafkaConsumer<>(settings, new MetadataListener(onMetadata), new ByteBufferDeserializer());
        hideFromJmx("kafka.consumer", id);
        return consumer;
    }

    private static Map<String, Object> settings(String servers, String clientId) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        settings.put(CommonClientConfigs.CLIENT_ID_CONFIG, clientId);
        settings.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, List.of());
        settings.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        settings.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        return settings;
    }

    private static String newClientId() {
        return "frazil-" + UUID.randomUUID();
    }

    /** A client registers one bean whatever its settings say. */
    private static void hideFromJmx(String domain, String clientId) {
        AppInfoParser.unregisterAppInfo(domain, clientId, null);
    }

    /** A consumer tells of new metadata only through its plug-ins. */
    private static final class MetadataListener extends ByteBufferDeserializer implements ClusterResourceListener {
        private final Runnable onMetadata;

        MetadataListener(Runnable onMetadata) {
            this.onMetadata = onMetadata;
        }

        @Override
        public void onUpdate(ClusterResource cluster) {
            onMetadata.run();
        }
    }
}
