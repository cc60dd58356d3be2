package io.frazil.engine.pipeline;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.kafka.sink.TopicSink;
import io.frazil.log.spool.ChangesByKey;
import io.frazil.store.StoreSnapshot;
import org.jspecify.annotations.Nullable;

/** A sink to Kafka. It starts to send only once it is visible, so a CREATE that is rolled back writes nothing. */
final class KafkaSinkNode extends SpoolingNode {
    private final @Nullable PresentKeys keys;
    private final TopicSink sink;
    private boolean visible;
    private boolean dropped;

    KafkaSinkNode(
            CatalogEntry entry, Body.KafkaSink body, NodeState state, BatchConsumer deadLetters, Resources resources) {
        super(entry, body.plan(), state, deadLetters, resources);
        keys = body.definition().checksKey() ? new PresentKeys(entry, resources) : null;
        sink = resources
                .topicSinks()
                .open(
                        body.definition(),
                        resources.spools().resolve(Long.toString(entry.id())),
                        keys == null ? ChangesByKey.Presence.TRUSTED : keys,
                        reason -> reportError(reason, 1));
    }

    @Override
    boolean isFull() {
        return visible && failure() == null && sink.isFull();
    }

    @Override
    void output(Batch changes) {
        sink.accept(changes, stamp().number(), MICROSECONDS.toMillis(stamp().time()));
    }

    @Override
    void endOutput(Stamp ended) {
        sink.endEpoch(ended.number(), MICROSECONDS.toMillis(ended.time()));
    }

    @Override
    Contents healthyContents(StoreSnapshot snapshot) {
        return new Contents.Sent(
                entry, sink, rootIds(), sink.messages(), stateBytes() + (keys == null ? 0 : keys.memoryBytes()));
    }

    @Override
    void published(Stamp stamp, boolean nowVisible) {
        visible = nowVisible;
        if (visible) {
            sink.setPaused(((Body.KafkaSink) entry.body()).paused());
            sink.publish(appliedOffsets());
            sink.start(stamp.number());
        }
    }

    @Override
    NodeState freezeOutput() {
        if (keys != null && failure() == null) {
            keys.freeze();
        }
        sink.freeze();
        return NodeState.NEW;
    }

    @Override
    void syncForCheckpoint() {
        sink.syncSpool();
    }

    @Override
    void closeOutput() {
        if (keys != null) {
            keys.close();
        }
        if (!dropped) {
            sink.close();
        }
    }

    @Override
    void dropped() {
        dropped = true;
        sink.stop();
        close();
    }

    @Override
    void deleteFiles() {
        sink.delete();
    }
}
