package io.frazil.engine.backup;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.archive.Archives;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.epoch.Prelude;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.Moment;
import io.frazil.kafka.sink.TopicSinks;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Makes a restored database agree with all that its lost history wrote outside the data folder. Used once. */
public final class Reconciliation {
    private static final int COMMIT_WAIT_MINUTES = 2;

    private final Set<String> sinksToStop;
    private final List<Finding> findings = new ArrayList<>();

    /** The sinks named in {@code sinksToStop} are stopped, without a look at their tables and topics. */
    public Reconciliation(Set<String> sinksToStop) {
        this.sinksToStop = sinksToStop;
    }

    /** Archives come first, since the records that they give back may be those that a sink has written. */
    public void run(Prelude prelude, Topics topics, Archives archives, TopicSinks topicSinks) {
        List<CatalogEntry> sinks = prelude.catalog().visible().stream()
                .filter(entry -> entry.body() instanceof Body.Sink)
                .toList();
        checkNames(sinks);
        topics.list().forEach(topic -> takeBack(topic, archives, prelude.catalog()));
        Outcomes outcomes = new Outcomes(prelude, findings);
        NewerTables tables = new NewerTables(prelude, outcomes);
        NewerTopics outsideTopics = new NewerTopics(prelude, outcomes, topicSinks);
        for (CatalogEntry sink : sinks) {
            Contents contents;
            try (Moment moment = prelude.moment()) {
                contents = moment.contents(sink.id());
            }
            if (sinksToStop.contains(sink.displayName())) {
                outcomes.stop(sink, "that was asked for");
            } else if (contents instanceof Contents.History history) {
                outcomes.attempt(sink, () -> tables.inspect(sink, history.sink()));
            } else if (contents instanceof Contents.Sent sent) {
                outcomes.attempt(sink, () -> outsideTopics.inspect(sink, sent.sink()));
            }
        }
        tables.catchUp();
        outsideTopics.catchUp();
    }

    /** Once the sinks have started, lets each commit what it has, and returns all that the user should know. */
    public List<Finding> finish(Moment moment) {
        for (CatalogEntry entry : moment.catalog().visible()) {
            if (entry.body() instanceof Body.IcebergSink body
                    && !body.paused()
                    && moment.contents(entry.id()) instanceof Contents.History history) {
                try {
                    history.sink()
                            .flush()
                            .completeOnTimeout(null, COMMIT_WAIT_MINUTES, TimeUnit.MINUTES)
                            .join();
                } catch (CompletionException e) {
                    String reason = SqlException.from(e.getCause() == null ? e : e.getCause())
                            .getMessage();
                    findings.add(Finding.warning(entry.describe(), "it cannot commit: " + reason));
                }
            }
        }
        return findings;
    }

    private void checkNames(List<CatalogEntry> sinks) {
        for (String name : sinksToStop) {
            if (sinks.stream().noneMatch(sink -> sink.displayName().equals(name))) {
                throw new SqlException(SqlState.UNDEFINED_OBJECT, "the backup has no sink \"" + name + "\"");
            }
        }
    }

    /** An archive that cannot be read now stops itself if it turns out to be ahead, so nothing is mixed up. */
    private void takeBack(Topic topic, Archives archives, CatalogState catalog) {
        String subject = "topic " + topic.name();
        try {
            long records = archives.takeBackNewer(topic);
            if (records > 0) {
                findings.add(Finding.done(
                        subject,
                        "its archive gave back " + Finding.count(records, "record") + " that the backup lacks"));
                SinkInputs.writerOf(topic.name(), catalog)
                        .ifPresent(writer -> findings.add(
                                Finding.warning(subject, writer.describe() + " may send some of those a second time")));
            }
        } catch (SqlException e) {
            findings.add(Finding.warning(
                    subject, "newer records could not be taken back from its archive: " + e.getMessage()));
        }
    }
}
