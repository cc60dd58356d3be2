package io.frazil.kafka.topic;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.Storage;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.Uuid;

/** Frazil's own topics. Thread-safe. Every change is durable when it returns, and finding a topic never waits. */
public final class Topics implements AutoCloseable {
    /** The most partitions of one topic. */
    public static final int MAX_PARTITIONS = 1000;

    /** Each partition keeps a file open. */
    private static final int MAX_TOTAL_PARTITIONS = 10_000;

    /** How many partitions can be in an fsync at once. */
    private static final int WRITER_THREADS = 8;

    private final Storage storage;
    private final Path folder;
    private final ClusterFile cluster;
    private final ExecutorService writers =
            Executors.newFixedThreadPool(WRITER_THREADS, new DefaultThreadFactory("topic-writer", true));
    private final Map<String, Topic> byName = new ConcurrentHashMap<>();
    private final Map<Uuid, Topic> byId = new ConcurrentHashMap<>();
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private final Clock clock;
    private final Sweeper sweeper;

    public Topics(Storage storage, Path folder) {
        this(storage, folder, Clock.systemUTC());
    }

    /** Opens and recovers the topics in {@code folder}, which is made if it is missing. */
    public Topics(Storage storage, Path folder, Clock clock) {
        this.clock = clock;
        sweeper = new Sweeper(byName.values(), clock);
        this.storage = storage;
        this.folder = folder;
        storage.createFolder(folder);
        cluster = new ClusterFile(storage, folder.resolve("cluster"));
        for (TopicFolder found : TopicFolder.allIn(storage, folder)) {
            found.recover()
                    .ifPresent(
                            stored -> register(new Topic(found, stored.name(), stored.partitions(), writers, clock)));
        }
    }

    /** Starts retention, once {@code users} have recovered and hold what they need. */
    public void serve(TopicUsers users) {
        sweeper.start(users);
    }

    /** Runs {@code watcher}, which must be quick, after a topic has been created, altered, grown or dropped. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void unwatch(Runnable watcher) {
        watchers.remove(watcher);
    }

    /** Refuses what Kafka would not take as the name of a topic. */
    public static void checkName(String name) {
        if (!name.matches("[a-zA-Z0-9._-]{1,249}") || name.matches("\\.\\.?")) {
            throw new SqlException(SqlState.INVALID_NAME, "invalid topic name \"" + name + "\"")
                    .withHint("A topic name has 1 to 249 ASCII letters, digits, dots, underscores and hyphens.");
        }
    }

    /** Throws what {@link #create} would, and changes nothing. */
    public void checkCreate(String name, int partitions) {
        checkName(name);
        if (byName.containsKey(name)) {
            throw new SqlException(SqlState.DUPLICATE_OBJECT, "topic \"" + name + "\" already exists");
        }
        checkPartitions(0, partitions);
    }

    public Topic create(String name, int partitions) {
        return create(name, partitions, TopicSettings.DEFAULT);
    }

    public synchronized Topic create(String name, int partitions, TopicSettings settings) {
        checkCreate(name, partitions);
        TopicFolder made = new TopicFolder(storage, folder, Uuid.randomUuid());
        made.store(name, 0);
        if (!settings.equals(TopicSettings.DEFAULT)) {
            made.storeSettings(settings);
        }
        Topic topic = new Topic(made, name, 0, writers, clock);
        topic.grow(partitions);
        register(topic);
        changed();
        return topic;
    }

    /**
     * Changes a topic's settings. What a new retention expires is gone for every reader that comes afterwards.
     * Nothing is trimmed while {@code change} runs, so it may depend on what the local disk has.
     */
    public void alter(String name, UnaryOperator<TopicSettings> change) {
        Topic topic;
        synchronized (this) {
            topic = get(name);
            topic.retention().alter(change);
            changed();
        }
        sweeper.expireNow(topic);
    }

    /** Ceases to retain a partition's records before {@code offset}. */
    public void deleteRecords(Topic topic, int partition, long offset) {
        if (topic.retention().deleteBefore(partition, offset)) {
            sweeper.users().startsMoved();
            sweeper.wake();
        }
    }

    /** The topic of this name, which is made with one partition if there is none. */
    public synchronized Topic getOrCreate(String name) {
        return find(name).orElseGet(() -> create(name, 1));
    }

    /** Throws what {@link #grow} would, and changes nothing. */
    public void checkGrow(String name, int partitions) {
        checkPartitions(get(name).partitionCount(), partitions);
    }

    /** Adds partitions to a topic until it has {@code partitions}. */
    public synchronized void grow(String name, int partitions) {
        checkGrow(name, partitions);
        get(name).grow(partitions);
        changed();
    }

    public Optional<Topic> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public Optional<Topic> find(Uuid id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** Every topic, in order of name. */
    public List<Topic> list() {
        return byName.values().stream()
                .sorted(Comparator.comparing(Topic::name))
                .toList();
    }

    /** Removes a topic with its records, and says whether there was one. One that is in use is refused. */
    public boolean drop(String name) {
        Topic topic = byName.get(name);
        if (topic == null) {
            return false;
        }
        sweeper.users().release(topic);
        return dropReleased(topic);
    }

    private synchronized boolean dropReleased(Topic topic) {
        String name = topic.name();
        if (!byId.containsKey(topic.id())) {
            return false;
        }
        if (topic.isFollowed()) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "topic \"" + name + "\" is read by a source");
        }
        topic.markDropped();
        byName.remove(name);
        byId.remove(topic.id());
        changed();
        topic.delete();
        return true;
    }

    public Storage storage() {
        return storage;
    }

    /** Where the consumer groups of these topics are kept. */
    public Path groupFolder() {
        return folder.resolve("groups");
    }

    public Uuid clusterId() {
        return cluster.id();
    }

    /** An id for an idempotent producer that no other has had or will have. It may fsync. */
    public long newProducerId() {
        return cluster.newProducerId();
    }

    /** Finishes the writes that are under way, and refuses any more. */
    @Override
    public synchronized void close() {
        sweeper.stop();
        byName.values().forEach(Topic::close);
        writers.shutdown();
    }

    /** Applies retention once, on the caller's thread. */
    public void sweep() {
        sweeper.sweep();
    }

    private void changed() {
        sweeper.wake();
        watchers.forEach(Runnable::run);
    }

    public Topic get(String name) {
        return find(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_OBJECT, "topic \"" + name + "\" does not exist"));
    }

    private void register(Topic topic) {
        byId.put(topic.id(), topic);
        byName.put(topic.name(), topic);
    }

    private void checkPartitions(int present, int wanted) {
        if (wanted <= present || wanted > MAX_PARTITIONS) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the number of partitions must be from " + (present + 1) + " to " + MAX_PARTITIONS);
        }
        int total = byName.values().stream().mapToInt(Topic::partitionCount).sum();
        if (total + wanted - present > MAX_TOTAL_PARTITIONS) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "all topics together can have at most " + MAX_TOTAL_PARTITIONS + " partitions");
        }
    }
}
