package io.frazil.engine.backup;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Prelude;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.Offsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** Takes a sink's topics, and with them all that reads those, up to exactly some offsets. */
final class CatchUp {
    private static final long STEP_BYTES = 1 << 20;
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Prelude prelude;

    CatchUp(Prelude prelude) {
        this.prelude = prelude;
    }

    /** Up to a marker. What one of Frazil's own topics lacks of that is lost, and its offsets are for new records. */
    void toMarker(CatalogEntry sink, List<SourceOffset> marker) {
        to(sink, topic -> {
            Offsets target = Offsets.NONE;
            for (SourceOffset written : marker) {
                if (written.topicId().equals(topic.body().origin().topicId())) {
                    target = target.with(written.partition(), written.offset());
                }
            }
            Offsets wanted = target;
            Offsets ends = topic.feed().knownEnds();
            return SinkInputs.isOwn(topic)
                    ? Offsets.of(ends.partitions(), each -> Math.min(wanted.offset(each), ends.offset(each)))
                    : wanted;
        });
    }

    /** Through all that Frazil's own topics hold. */
    void toEnds(CatalogEntry sink) {
        to(sink, topic -> SinkInputs.isOwn(topic) ? topic.feed().knownEnds() : Offsets.NONE);
    }

    private void to(CatalogEntry sink, Function<Contents.Source, Offsets> targetOf) {
        long lastProgress = System.nanoTime();
        while (true) {
            Map<Long, Offsets> ends = new TreeMap<>();
            List<Contents.Source> behind;
            try (Moment moment = prelude.moment()) {
                List<Contents.Source> topics = SinkInputs.topics(sink, moment);
                behind = topics.stream()
                        .filter(topic -> !topic.applied().covers(targetOf.apply(topic)))
                        .toList();
                topics.forEach(topic -> topic.feed().setPaused(topic.body().paused() && !behind.contains(topic)));
                behind.forEach(topic -> addStep(topic, targetOf.apply(topic), ends));
            }
            if (behind.isEmpty()) {
                return;
            }
            if (ends.isEmpty()) {
                awaitRecords(behind, Duration.ofNanos(System.nanoTime() - lastProgress));
            } else {
                prelude.advance(ends, prelude.catalog());
                lastProgress = System.nanoTime();
            }
        }
    }

    private static void addStep(Contents.Source topic, Offsets target, Map<Long, Offsets> ends) {
        Offsets applied = topic.applied();
        topic.feed().applied(applied);
        Offsets durable = topic.feed().durableEnds();
        Offsets next = Offsets.of(Math.max(applied.partitions(), durable.partitions()), partition -> {
            long from = applied.offset(partition);
            return from < Math.min(target.offset(partition), durable.offset(partition))
                    ? Math.min(target.offset(partition), topic.feed().endAfter(partition, from, STEP_BYTES))
                    : from;
        });
        if (!applied.covers(next)) {
            ends.put(topic.entry().id(), next);
        }
    }

    private static void awaitRecords(List<Contents.Source> behind, Duration waited) {
        for (Contents.Source topic : behind) {
            topic.feed().stoppage().ifPresent(reason -> {
                throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, reason.getMessage());
            });
        }
        if (waited.compareTo(PATIENCE) > 0) {
            Contents.Source topic = behind.get(0);
            throw new SqlException(
                    SqlState.UNABLE_TO_CONNECT,
                    topic.entry().describe() + " cannot read again what the sink has written: "
                            + topic.feed()
                                    .lastError()
                                    .or(topic.feed()::lastLoss)
                                    .orElse("its topic does not have those offsets"));
        }
        LockSupport.parkNanos(POLL.toNanos());
    }
}
