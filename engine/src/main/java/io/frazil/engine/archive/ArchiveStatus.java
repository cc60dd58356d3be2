package io.frazil.engine.archive;

import io.frazil.kafka.topic.Archive;
import io.frazil.kafka.topic.Topic;
import org.jspecify.annotations.Nullable;

/** How a topic's archive is doing. The state is running, retrying or stopped. */
public record ArchiveStatus(
        Topic topic,
        String table,
        Archive archive,
        String state,
        @Nullable String lastError) {}
