package io.frazil.kafka.outside;

import io.frazil.kafka.client.Brokers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.BootstrapConfiguration;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NodeApiVersions;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Connections to brokers, each with at most one fetch under way, for one thread. It is the layer below Kafka's consumer,
 * which would make objects of every record in a batch that Frazil stores as it is.
 */
final class Fetcher implements AutoCloseable {
    private static final int REQUEST_TIMEOUT_MILLIS = 30_000;
    private static final int LEAST_BACKOFF_MILLIS = 50;
    private static final int MOST_BACKOFF_MILLIS = 1000;
    private static final short FIRST_VERSION_WITH_LAST_EPOCH = 12;

    private final Metrics metrics = new Metrics();
    private final ResponseBuffers buffers = new ResponseBuffers();
    private final Map<String, Map<TopicPartition, FetchRequest.PartitionData>> underWay = new HashMap<>();
    private final ApiVersions versions = new ApiVersions();
    private final NetworkClient client;

    record Answer(Map<TopicPartition, FetchRequest.PartitionData> asked, FetchResponse response) {}

    Fetcher(Brokers brokers) {
        AbstractConfig settings = new AdminClientConfig(brokers.settings());
        LogContext log = new LogContext();
        Selector selector = new Selector(
                NetworkReceive.UNLIMITED,
                Selector.NO_IDLE_TIMEOUT_MS,
                metrics,
                Time.SYSTEM,
                "fetcher",
                Map.of(),
                false,
                false,
                ClientUtils.createChannelBuilder(settings, Time.SYSTEM, log),
                buffers,
                log);
        client = new NetworkClient(
                selector,
                new ManualMetadataUpdater(),
                settings.getString(CommonClientConfigs.CLIENT_ID_CONFIG),
                1,
                LEAST_BACKOFF_MILLIS,
                MOST_BACKOFF_MILLIS,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                REQUEST_TIMEOUT_MILLIS,
                Brokers.TIMEOUT.toMillis(),
                Brokers.TIMEOUT.toMillis(),
                Time.SYSTEM,
                true,
                versions,
                log,
                MetadataRecoveryStrategy.NONE,
                BootstrapConfiguration.DISABLED,
                false);
    }

    /** Whether a broker can be sent a fetch now. If it has no connection, one is begun. */
    boolean isReady(Node broker) {
        KafkaException refusal = client.authenticationException(broker);
        if (refusal != null) {
            throw refusal;
        }
        return client.ready(broker, Time.SYSTEM.milliseconds());
    }

    /** Whether a broker is known to take the leader epoch of what was read last, as Kafka does from 2.7 on. */
    boolean checksLeaderEpochs(Node broker) {
        NodeApiVersions known = versions.get(broker.idString());
        return known != null && known.latestUsableVersion(ApiKeys.FETCH) >= FIRST_VERSION_WITH_LAST_EPOCH;
    }

    boolean isDisconnected(Node broker) {
        return client.connectionFailed(broker);
    }

    /** Sends a fetch to a broker that is ready. If the connection breaks, there is no answer. */
    void send(Node broker, FetchRequest.Builder request, Map<TopicPartition, FetchRequest.PartitionData> asked) {
        long now = Time.SYSTEM.milliseconds();
        client.send(client.newClientRequest(broker.idString(), request, now, true), now);
        underWay.put(broker.idString(), asked);
    }

    /** Waits until something happens on the network. The records of earlier answers are overwritten. */
    List<Answer> poll(Duration limit) {
        buffers.reclaim();
        List<Answer> answers = new ArrayList<>();
        for (ClientResponse response : client.poll(limit.toMillis(), Time.SYSTEM.milliseconds())) {
            if (response.versionMismatch() != null) {
                throw response.versionMismatch();
            }
            if (response.responseBody() instanceof FetchResponse fetched) {
                answers.add(new Answer(underWay.getOrDefault(response.destination(), Map.of()), fetched));
            }
        }
        return answers;
    }

    @Override
    public void close() {
        client.close();
        metrics.close();
    }
}
