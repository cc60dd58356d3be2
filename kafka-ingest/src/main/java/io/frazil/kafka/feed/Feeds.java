package io.frazil.kafka.feed;

import io.frazil.kafka.cdc.Capture;
import io.frazil.kafka.cdc.CaptureDefinition;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.format.RegistryFormat;
import io.frazil.kafka.format.registry.SchemaStore;
import io.frazil.kafka.outside.OutsideFeed;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import io.frazil.kafka.topic.Holds;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;

/** Opens the feeds of sources. Thread-safe. */
public final class Feeds {
    private final Storage storage;
    private final Path folder;
    private final Topics topics;
    private final Map<Long, SchemaFeed> schemaFeeds = new HashMap<>();
    private final Map<Long, OutsideFeed> outsideFeeds = new HashMap<>();
    /** By source, what recovery would read again from Frazil's own topics. */
    private final Map<Long, Holds.Hold> replayable = new HashMap<>();

    /** Keeps each source's copied records, schemas and captured changes under {@code folder}. */
    public Feeds(Storage storage, Path folder, Topics topics) {
        this.storage = storage;
        this.folder = folder;
        this.topics = topics;
    }

    /**
     * For CREATE SOURCE: finds the topic and the offsets to start at. Frazil's own topic is created if it is missing. An
     * outside broker that does not answer within seconds, or lacks the topic, is an error.
     */
    public SourceOrigin locate(SourceDefinition definition) {
        return definition.bootstrapServers() == null
                ? TopicFeed.locate(topics, definition)
                : OutsideFeed.locate(definition);
    }

    /** Opens the feed of a new or recovered source, whose id no other source ever had. It never waits for a broker. */
    public synchronized Feed open(long sourceId, SourceDefinition definition, SourceOrigin origin) {
        if (!(definition.valueFormat() instanceof RegistryFormat format && format.needsWriterSchemas())) {
            return openRecords(sourceId, definition, origin);
        }
        SchemaStore store = new SchemaStore(storage, folderOf(sourceId).resolve("schemas"));
        SchemaFeed feed = new SchemaFeed(
                openRecords(sourceId, definition, origin),
                origin.start(),
                format.registry(),
                store,
                definition.decodesKeys());
        schemaFeeds.put(sourceId, feed);
        return feed;
    }

    /** Opens the log of a new or recovered {@code postgres-cdc} source. It never waits for the origin. */
    public Capture openCapture(long sourceId, CaptureDefinition definition, Runnable onGrowth) {
        return new Capture(definition, storage, folderOf(sourceId), onGrowth);
    }

    private EntryFeed openRecords(long sourceId, SourceDefinition definition, SourceOrigin origin) {
        if (definition.bootstrapServers() == null) {
            return openOwn(sourceId, definition, origin);
        }
        OutsideFeed feed = OutsideFeed.start(storage, folderOf(sourceId), definition, origin);
        outsideFeeds.put(sourceId, feed);
        return feed;
    }

    /**
     * Removes the files of every closed feed but those of {@code sourceIds}. Call it once recovery can no longer replay
     * a dropped source: after a checkpoint, with the sources that it holds and those made since.
     */
    public synchronized void retainOnly(Set<Long> sourceIds) {
        Map<Long, Holds.Hold> dropped = new HashMap<>(replayable);
        dropped.keySet().removeIf(sourceIds::contains);
        dropped.values().forEach(Holds.Hold::close);
        replayable.keySet().removeAll(dropped.keySet());
        outsideFeeds.values().removeIf(OutsideFeed::isClosed);
        schemaFeeds.values().removeIf(SchemaFeed::isClosed);
        storage.list(folder).stream()
                .filter(name -> name.matches("[0-9]+"))
                .map(Long::valueOf)
                .filter(id -> !sourceIds.contains(id) && !outsideFeeds.containsKey(id) && !schemaFeeds.containsKey(id))
                .forEach(id -> storage.delete(folderOf(id)));
    }

    /** Closes the feeds of outside topics that are still open, as a recovery that fails leaves them. */
    public synchronized void stopCopying() {
        outsideFeeds.values().stream().filter(feed -> !feed.isClosed()).forEach(OutsideFeed::close);
    }

    private Path folderOf(long sourceId) {
        return folder.resolve(Long.toString(sourceId));
    }

    private EntryFeed openOwn(long sourceId, SourceDefinition definition, SourceOrigin origin) {
        Topic topic = topics.find(Uuid.fromString(origin.topicId())).orElse(null);
        if (topic == null) {
            return new DroppedTopicFeed(definition.topic(), origin.start());
        }
        return new TopicFeed(
                topic,
                replayable.computeIfAbsent(sourceId, id -> topic.holds().holdLocal()),
                origin.start(),
                storage,
                folderOf(sourceId).resolve("recalled"));
    }
}
