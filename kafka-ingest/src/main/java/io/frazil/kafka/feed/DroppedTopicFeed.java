package io.frazil.kafka.feed;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.source.Offsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The feed of a source whose topic was dropped while the source was being created. It has an error and no records. */
record DroppedTopicFeed(String topic, Offsets durableEnds) implements EntryFeed {
    @Override
    public void onGrowth(Runnable listener) {}

    @Override
    public long endAfter(int partition, long from, long bytes) {
        return from;
    }

    @Override
    public Offsets flushEnds() {
        throw new SqlException(SqlState.UNDEFINED_OBJECT, lastError().orElseThrow());
    }

    @Override
    public void applied(Offsets offsets) {}

    @Override
    public void setPaused(boolean paused) {}

    @Override
    public void checkpointed(Offsets offsets) {}

    @Override
    public Retained retained() {
        return Retained.UNKNOWN;
    }

    @Override
    public Optional<String> lastError() {
        return Optional.of("topic \"" + topic + "\" has been dropped");
    }

    @Override
    public EntrySource newEntries() {
        return new EntrySource() {
            @Override
            public void seek(int partition, long from, long to) {}

            @Override
            public @Nullable Entry next() {
                return null;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {}
}
