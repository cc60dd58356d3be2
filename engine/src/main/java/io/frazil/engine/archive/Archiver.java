package io.frazil.engine.archive;

import com.google.common.util.concurrent.Uninterruptibles;
import io.frazil.core.error.SqlException;
import io.frazil.core.thread.Daemons;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.iceberg.archive.ArchiveWriter;
import io.frazil.kafka.archive.RecordCache;
import io.frazil.kafka.archive.RowArchive;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An archived topic's own thread. It retries through outages, and stops at what no retry can mend. */
final class Archiver {
    private static final Logger LOG = LoggerFactory.getLogger(Archiver.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Topic topic;
    private final ArchiveTable table;
    private final BufferAllocator allocator;
    private final LakeRows rows;
    private final RowArchive archive;
    private @Nullable Thread thread;
    private volatile boolean closing;
    private volatile boolean retired;
    private volatile @Nullable SqlException failure;

    /** Lets the topic read its archive. Nothing is copied yet. */
    Archiver(Topic topic, ArchiveTable table, RecordCache cache, BufferAllocator allocator) {
        this.topic = topic;
        this.table = table;
        this.allocator = allocator;
        rows = new LakeRows(table);
        archive = new RowArchive(rows, cache);
        topic.setArchive(archive);
    }

    /** Starts to copy, unless it has, once {@code before} has let go of {@code folder}. */
    synchronized void start(Storage storage, Path folder, @Nullable Archiver before) {
        if (thread == null) {
            thread = Daemons.start("archive-" + topic.name(), () -> {
                if (before != null) {
                    before.awaitEnd();
                }
                run(storage, folder);
            });
        }
    }

    /** See {@link Archives#takeBackNewer}. */
    long takeBackNewer(Storage storage, Path folder, Topics topics) {
        try (ArchiveWriter writer = new ArchiveWriter(table, storage, folder, () -> false)) {
            long[] ends = writer.readEnds();
            if (ends.length > topic.partitionCount()) {
                topics.grow(topic.name(), ends.length);
            }
            long records = 0;
            for (int partition = 0; partition < ends.length; partition++) {
                records += archive.continueLog(topic.partition(partition), partition, ends[partition]);
            }
            return records;
        }
    }

    /** Tells the thread to end. If the archive is {@code done} with for good, it first clears away what it left. */
    synchronized void stop(boolean done) {
        retired |= done;
        closing = true;
        if (thread != null && !done) {
            thread.interrupt();
        }
    }

    void awaitEnd() {
        Thread started = startedThread();
        if (started != null) {
            Uninterruptibles.joinUninterruptibly(started);
        }
    }

    boolean hasEnded() {
        Thread started = startedThread();
        return started == null || !started.isAlive();
    }

    ArchiveStatus status() {
        SqlException reason = failure;
        return new ArchiveStatus(
                topic,
                table.known().database() + "." + table.known().name(),
                archive,
                reason == null ? "running" : isFinal(reason) ? "stopped" : "retrying",
                reason == null ? null : reason.getMessage());
    }

    private synchronized @Nullable Thread startedThread() {
        return thread;
    }

    private void run(Storage storage, Path folder) {
        try (ArchiveWriter writer = new ArchiveWriter(table, storage, folder, () -> closing)) {
            Archival archival = new Archival(topic, table, writer, rows, archive, allocator);
            while (!closing && !isFinal(failure)) {
                if (!attempt(archival)) {
                    LockSupport.parkNanos(PAUSE.toNanos());
                }
            }
            if (retired) {
                writer.recover();
            }
        } catch (RuntimeException e) {
            fail(e);
        }
        if (retired) {
            storage.delete(folder);
        }
    }

    private boolean attempt(Archival archival) {
        try {
            boolean more = archival.step();
            if (failure != null) {
                LOG.info("Topic {} is being archived again", topic.name());
            }
            failure = null;
            return more;
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(e);
            return false;
        }
    }

    private void fail(Throwable thrown) {
        SqlException reason = SqlException.from(thrown);
        if (!closing && (failure == null || isFinal(reason))) {
            LOG.warn("Topic {} cannot be archived, and stays on the local disk: {}", topic.name(), reason.getMessage());
        }
        failure = reason;
    }

    private static boolean isFinal(@Nullable SqlException reason) {
        return reason != null && reason.isBeyondRetry();
    }
}
