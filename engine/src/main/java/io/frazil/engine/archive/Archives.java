package io.frazil.engine.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.option.Options;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.iceberg.Warehouse;
import io.frazil.iceberg.archive.ArchiveDefinition;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.kafka.archive.RecordCache;
import io.frazil.kafka.archive.RecordRows;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;

/** Keeps an archiver for each topic whose settings ask for one. Thread-safe. */
public final class Archives implements Closeable {
    private final Topics topics;
    private final Warehouse warehouse;
    private final StoredJson json;
    private final Storage storage;
    private final Path folder;
    private final BufferAllocator allocator;
    private final RecordCache cache = new RecordCache();
    private final Runnable watcher = this::followSettings;
    private final Map<Topic, Open> open = new HashMap<>();
    private final List<Archiver> ending = new ArrayList<>();
    private boolean started;

    private record Open(ArchiveDefinition definition, Archiver archiver) {}

    /** Lets topics read their archives, without touching the lake. */
    public Archives(
            Topics topics,
            Warehouse warehouse,
            StoredJson json,
            Storage storage,
            Path folder,
            BufferAllocator allocator) {
        this.topics = topics;
        this.warehouse = warehouse;
        this.json = json;
        this.storage = storage;
        this.folder = folder;
        this.allocator = allocator;
        followSettings();
    }

    /** Starts to archive, once recovery has brought back the secrets that archives may use. */
    public synchronized void start() {
        started = true;
        topics.watch(watcher);
        open.values().forEach(each -> each.archiver().start(storage, folderOf(each.definition()), null));
    }

    /**
     * Before {@link #start}, and before anything else writes to a restored topic, appends to its log the records that
     * only its archive has. Returns how many.
     */
    public synchronized long takeBackNewer(Topic topic) {
        Open archive = open.get(topic);
        return archive == null ? 0 : archive.archiver().takeBackNewer(storage, folderOf(archive.definition()), topics);
    }

    /** Makes the table for a topic's archive. It may wait for the lake. */
    public ArchiveDefinition create(String topic, Options options) {
        return ArchiveTable.create(topic, options, warehouse::catalog, RecordRows.COLUMNS);
    }

    public Optional<ArchiveDefinition> definition(TopicSettings settings) {
        return Optional.ofNullable(settings.values().get(TopicSettings.ARCHIVE))
                .map(stored -> stored.getBytes(UTF_8))
                .map(stored -> json.read(stored, 0, stored.length, ArchiveDefinition.class));
    }

    public TopicSettings withArchive(TopicSettings settings, ArchiveDefinition definition) {
        return settings.withArchive(new String(json.write(definition), UTF_8));
    }

    /** The topic whose archive is a table of the embedded catalog. */
    public synchronized Optional<Topic> topicOf(String database, String table) {
        return open.entrySet().stream()
                .filter(each -> {
                    ArchiveDefinition definition = each.getValue().definition();
                    return definition.catalog().isEmbedded()
                            && definition.database().equals(database)
                            && definition.table().equals(table);
                })
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** In order of the topics' names. */
    public synchronized List<ArchiveStatus> statuses() {
        return open.values().stream()
                .map(each -> each.archiver().status())
                .sorted(Comparator.comparing(status -> status.topic().name()))
                .toList();
    }

    @Override
    public void close() {
        topics.unwatch(watcher);
        List<Archiver> all;
        synchronized (this) {
            open.values().forEach(each -> ending.add(each.archiver()));
            open.clear();
            all = List.copyOf(ending);
        }
        all.forEach(archiver -> archiver.stop(false));
        all.forEach(Archiver::awaitEnd);
    }

    private synchronized void followSettings() {
        ending.removeIf(Archiver::hasEnded);
        Map<Topic, ArchiveDefinition> wanted = new HashMap<>();
        topics.list().forEach(topic -> definition(topic.settings()).ifPresent(found -> wanted.put(topic, found)));
        open.forEach((topic, each) -> {
            if (!wanted.containsKey(topic)) {
                topic.setArchive(null);
                end(each.archiver(), true);
            }
        });
        open.keySet().retainAll(wanted.keySet());
        wanted.forEach((topic, definition) -> {
            Open old = open.get(topic);
            if (old == null || !old.definition().equals(definition)) {
                replace(topic, definition, Optional.ofNullable(old).map(Open::archiver));
            }
        });
    }

    private void replace(Topic topic, ArchiveDefinition definition, Optional<Archiver> old) {
        old.ifPresent(archiver -> end(archiver, false));
        Archiver archiver = new Archiver(
                topic, new ArchiveTable(definition, warehouse::catalog, RecordRows.COLUMNS), cache, allocator);
        open.put(topic, new Open(definition, archiver));
        if (started) {
            archiver.start(storage, folderOf(definition), old.orElse(null));
        }
    }

    private void end(Archiver archiver, boolean forGood) {
        archiver.stop(forGood);
        ending.add(archiver);
    }

    /** A catalog chooses the identifier, so it is not trusted to be a plain name. */
    private Path folderOf(ArchiveDefinition definition) {
        return folder.resolve(definition.tableUuid().replaceAll("[^\\w-]", "_"));
    }
}
