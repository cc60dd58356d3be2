package io.frazil.kafka.topic;

/** One of Frazil's own topics. */
public final class Topic {
    public String name() {
        throw new UnsupportedOperationException();
    }

    public int partitionCount() {
        throw new UnsupportedOperationException();
    }
}
