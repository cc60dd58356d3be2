package io.frazil.kafka.group;

import com.yammer.metrics.core.MetricsRegistry;
import io.frazil.kafka.topic.Topics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.CoordinatorNotAvailableException;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.coordinator.common.runtime.CoordinatorRuntime.CoordinatorState;
import org.apache.kafka.coordinator.group.GroupConfigManager;
import org.apache.kafka.coordinator.group.GroupCoordinator;
import org.apache.kafka.coordinator.group.GroupCoordinatorConfig;
import org.apache.kafka.coordinator.group.GroupCoordinatorService;
import org.apache.kafka.coordinator.group.metrics.GroupCoordinatorMetrics;
import org.apache.kafka.coordinator.group.metrics.GroupCoordinatorRuntimeMetrics;
import org.apache.kafka.coordinator.group.modern.share.ShareGroupConfig;
import org.apache.kafka.server.share.persister.NoOpStatePersister;
import org.apache.kafka.server.util.PartitionMetadataClient;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.SystemTimerReaper;

/** Kafka's coordinator, put together and running over a {@link GroupLog}, which it closes in the end. */
final class EmbeddedCoordinator implements AutoCloseable {
    /** Kafka's defaults, but for the threads, and for the waits that only a large cluster gains from. */
    private static final Map<String, Object> SETTINGS = Map.of(
            GroupCoordinatorConfig.GROUP_COORDINATOR_NUM_THREADS_CONFIG, 1,
            GroupCoordinatorConfig.GROUP_COORDINATOR_NUM_BACKGROUND_THREADS_CONFIG, 1,
            GroupCoordinatorConfig.GROUP_INITIAL_REBALANCE_DELAY_MS_CONFIG, 0,
            GroupCoordinatorConfig.CONSUMER_GROUP_MIN_HEARTBEAT_INTERVAL_MS_CONFIG, 500,
            GroupCoordinatorConfig.CONSUMER_GROUP_HEARTBEAT_INTERVAL_MS_CONFIG, 500,
            GroupCoordinatorConfig.CONSUMER_GROUP_ASSIGNMENT_INTERVAL_MS_CONFIG, 0,
            GroupCoordinatorConfig.CONSUMER_GROUP_ASSIGNOR_OFFLOAD_ENABLE_CONFIG, false);

    private final Metrics metrics = new Metrics();
    private final CompletableFuture<Void> loaded = new CompletableFuture<>();
    private final GroupCoordinator service;
    private final TopicImages images;

    EmbeddedCoordinator(GroupLog log, Topics topics, int brokerId) {
        GroupCoordinatorConfig config = GroupCoordinatorConfig.fromProps(SETTINGS);
        CoordinatorStore store = new CoordinatorStore(log, id -> topics.find(id).isPresent());
        service = new GroupCoordinatorService.Builder(brokerId, config)
                .withWriter(store)
                .withLoader(store)
                .withTime(Time.SYSTEM)
                .withTimer(new SystemTimerReaper("group-timer", new SystemTimer("group-timeouts")))
                .withCoordinatorRuntimeMetrics(new LoadWatcher())
                .withGroupCoordinatorMetrics(new GroupCoordinatorMetrics(new MetricsRegistry(), metrics))
                .withGroupConfigManager(new GroupConfigManager(config, ShareGroupConfig.fromProps(Map.of())))
                .withPersister(new NoOpStatePersister())
                .withAuthorizerPlugin(Optional.empty())
                .withPartitionMetadataClient(new NoShareGroups())
                .build();
        images = new TopicImages(topics, service, brokerId);
    }

    /** Returns once the stored groups have been loaded. */
    GroupCoordinator start() {
        service.startup(() -> 1);
        images.publish();
        service.onElection(0, 0);
        loaded.join();
        return service;
    }

    void topicsChanged() {
        images.publish();
    }

    @Override
    public void close() {
        service.shutdown();
        metrics.close();
    }

    /** The coordinator reports the end of its loading to nothing but its metrics. */
    private final class LoadWatcher extends GroupCoordinatorRuntimeMetrics {
        LoadWatcher() {
            super(metrics);
        }

        @Override
        public void recordPartitionStateChange(CoordinatorState before, CoordinatorState after) {
            super.recordPartitionStateChange(before, after);
            if (after == CoordinatorState.ACTIVE) {
                loaded.complete(null);
            } else if (after == CoordinatorState.FAILED) {
                loaded.completeExceptionally(new CoordinatorNotAvailableException("the groups could not be loaded"));
            }
        }
    }

    /** Only share groups, which are not offered, ask for the ends of partitions. */
    private static final class NoShareGroups implements PartitionMetadataClient {
        @Override
        public Map<TopicPartition, CompletableFuture<OffsetResponse>> listLatestOffsets(Set<TopicPartition> wanted) {
            throw new UnsupportedOperationException("share groups are not supported");
        }

        @Override
        public void close() {}
    }
}
