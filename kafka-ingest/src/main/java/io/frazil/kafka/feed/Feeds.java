package io.frazil.kafka.feed;

import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Set;

/** Opens the feeds of sources. Thread-safe. */
public final class Feeds {
    /** Keeps the local copies of outside topics under {@code folder}. */
    public Feeds(Storage storage, Path folder, Topics topics) {}

    /**
     * For CREATE SOURCE: finds the topic and the offsets to start at. Frazil's own topic is created if it is missing. An
     * outside broker that does not answer within seconds, or lacks the topic, is an error.
     */
    public SourceOrigin locate(SourceDefinition definition) {
        throw new UnsupportedOperationException();
    }

    /** Opens the feed of a new or recovered source, whose id no other source ever had. It never waits for a broker. */
    public Feed open(long sourceId, SourceDefinition definition, SourceOrigin origin) {
        throw new UnsupportedOperationException();
    }

    /**
     * Removes the files of every closed feed but those of {@code sourceIds}. Call it once recovery can no longer replay
     * a dropped source: after a checkpoint, with the sources that it holds and those made since.
     */
    public void retainOnly(Set<Long> sourceIds) {
        throw new UnsupportedOperationException();
    }
}
