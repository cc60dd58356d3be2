package io.frazil.kafka.cdc;

import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.spi.OffsetCommitPolicy;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.thread.Daemons;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.source.SourceRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of Debezium's engine, from the slot's position until it fails or is closed. It never retries. */
final class ChangeStream implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(ChangeStream.class);

    private final String address;
    private final TransactionWriter writer;
    private final DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine;
    private final CompletableFuture<SqlException> failure = new CompletableFuture<>();

    /** Completes once the engine is running or has ended. While it starts, it refuses to be closed. */
    private final CompletableFuture<Void> settled = new CompletableFuture<>();

    ChangeStream(CaptureDefinition definition, TransactionWriter writer) {
        this.writer = writer;
        address = definition.endpoint().address();
        engine = DebeziumEngine.create(Connect.class)
                .using(configuration(definition))
                .using(OffsetCommitPolicy.always())
                .using((success, message, cause) -> ended(cause == null ? new IOException(message) : cause))
                .using(new DebeziumEngine.ConnectorCallback() {
                    @Override
                    public void pollingStarted() {
                        settled.complete(null);
                    }
                })
                .notifying(this::take)
                .build();
        Daemons.start("frazil-cdc-engine", engine);
    }

    private static Properties configuration(CaptureDefinition definition) {
        Properties settings = new Properties();
        definition.endpoint().addTo(settings);
        settings.put("name", definition.slot());
        settings.put("topic.prefix", definition.slot());
        settings.put("connector.class", TextConnector.class.getName());
        settings.put("converters", "text");
        settings.put("text.type", TextConnector.Verbatim.class.getName());
        settings.put("plugin.name", "pgoutput");
        settings.put("slot.name", definition.slot());
        settings.put("publication.name", definition.publication());
        settings.put("publication.autocreate.mode", "disabled");
        settings.put("offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
        settings.put("lsn.flush.mode", "connector");
        settings.put("snapshot.mode", "configuration_based");
        settings.put("snapshot.mode.configuration.based.start.stream", "true");
        settings.put("provide.transaction.metadata", "true");
        settings.put("skipped.operations", "none");
        settings.put("tombstones.on.delete", "false");
        settings.put("extended.headers.enabled", "false");
        settings.put("statistics.metrics.enabled", "false");
        settings.put("table.ignore.builtin", "false");
        settings.put("event.converting.failure.handling.mode", "fail");
        settings.put("errors.max.retries", "0");
        settings.put("slot.max.retries", "0");
        settings.put("poll.interval.ms", "20");
        settings.put("max.queue.size.in.bytes", Integer.toString(16 << 20));
        settings.put("record.processing.threads", "1");
        return settings;
    }

    /** The slot is told only of commits, and only once they are durable here. */
    private void take(
            List<ChangeEvent<SourceRecord, SourceRecord>> events,
            DebeziumEngine.RecordCommitter<ChangeEvent<SourceRecord, SourceRecord>> committer)
            throws InterruptedException {
        int lastCommit = writer.write(events.stream().map(ChangeEvent::value).toList());
        if (lastCommit >= 0) {
            committer.markProcessed(events.get(lastCommit));
            committer.markBatchFinished();
        }
    }

    private void ended(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null && !(cause instanceof SqlException || cause instanceof SQLException)) {
            cause = cause.getCause();
        }
        if (cause instanceof SqlException own) {
            failure.complete(own);
        } else if (cause instanceof SQLException remote) {
            failure.complete(Origin.failure(address, remote));
        } else {
            failure.complete(new SqlException(
                    SqlState.CONNECTION_FAILURE, "reading changes from " + address + " failed: " + cause, thrown));
        }
        settled.complete(null);
    }

    /** Throws if it has ended. */
    void check() {
        if (failure.isDone()) {
            throw failure.join();
        }
    }

    @Override
    public void close() {
        try {
            writer.close();
        } finally {
            settled.join();
            try {
                if (!failure.isDone()) {
                    engine.close();
                }
            } catch (IOException | IllegalStateException e) {
                LOG.debug("the engine that reads from {} was stopping already", address, e);
            }
        }
    }
}
