package io.frazil.kafka.topic;

import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Frazil's own topics. Thread-safe. Every change is durable when it returns. */
public final class Topics implements AutoCloseable {
    /** Opens and recovers the topics in {@code folder}, which is made if it is missing. */
    public Topics(Storage storage, Path folder) {}

    public Topic create(String name, int partitions) {
        throw new UnsupportedOperationException();
    }

    public Topic getOrCreate(String name) {
        throw new UnsupportedOperationException();
    }

    public Optional<Topic> find(String name) {
        throw new UnsupportedOperationException();
    }

    public List<Topic> list() {
        throw new UnsupportedOperationException();
    }

    public boolean drop(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
