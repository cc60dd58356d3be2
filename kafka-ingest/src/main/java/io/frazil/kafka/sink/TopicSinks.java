package io.frazil.kafka.sink;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import io.frazil.log.spool.ChangesByKey;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/** Opens sinks to Kafka topics. Thread-safe. */
public final class TopicSinks {
    private final Storage storage;
    private final Topics topics;
    private final Clock clock;
    private final long spoolQuotaBytes;

    /** Each sink may spool {@code spoolQuotaBytes} before it is full. */
    public TopicSinks(Storage storage, Topics topics, Clock clock, long spoolQuotaBytes) {
        this.storage = storage;
        this.topics = topics;
        this.clock = clock;
        this.spoolQuotaBytes = spoolQuotaBytes;
    }

    /**
     * For CREATE SINK: checks that the topic can be written, and gives the definition with the topic's limit on the
     * size of a message. Frazil's own topic is created if it is missing. An outside broker is waited for some seconds.
     */
    public TopicSinkDefinition prepare(TopicSinkDefinition definition) {
        try (Destination destination = destination(definition)) {
            return definition.limitedTo(Math.max(0, destination.probe() - Messages.FRAMING_BYTES));
        }
    }

    /**
     * Opens a new or recovered sink. It never waits for a broker.
     *
     * @param folder for this sink alone, and made if it is missing
     * @param presence remembers the keys, if the definition {@linkplain TopicSinkDefinition#checksKey checks them}
     * @param rejected hears, during its epoch, of each message that cannot be sent
     */
    public TopicSink open(
            TopicSinkDefinition definition,
            Path folder,
            ChangesByKey.Presence presence,
            Consumer<SqlException> rejected) {
        return new TopicSink(definition, storage, folder, destination(definition), presence, rejected, spoolQuotaBytes);
    }

    /** How many of a sink's messages an outside broker has had. It is negative if no broker has such a count. */
    public long delivered(TopicSinkDefinition definition) {
        try (Destination destination = destination(definition)) {
            return destination instanceof OutsideDestination outside ? outside.delivered() : -1;
        }
    }

    /** Sets the count that {@link #delivered} gave, and sends nothing. */
    public void recount(TopicSinkDefinition definition, long messages) {
        try (Destination destination = destination(definition)) {
            ((OutsideDestination) destination).commit(List.of(), messages);
        }
    }

    private Destination destination(TopicSinkDefinition definition) {
        Brokers brokers = definition.target().brokers();
        return brokers == null
                ? new OwnDestination(topics, definition.target().topic(), clock)
                : new OutsideDestination(definition, brokers, clock);
    }
}
