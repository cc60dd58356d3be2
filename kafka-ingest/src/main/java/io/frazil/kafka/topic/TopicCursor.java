package io.frazil.kafka.topic;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import org.jspecify.annotations.Nullable;

/** A reusable cursor over the entries of any topic, first in its archive and then on the local disk. For one thread. */
public final class TopicCursor implements AutoCloseable {
    private final EntryCursor local = new EntryCursor();
    private Archive.@Nullable Cursor archived;

    /** Turns to the entries that overlap a range of offsets. Those that are gone for good are left out. */
    public void seek(Topic topic, int partition, long from, long to) {
        closeArchived();
        PartitionLog log = topic.partition(partition);
        // From here on the local start cannot move past what is wanted.
        local.seek(log, from, to);
        long localStart = Math.min(to, log.startOffset());
        if (from < localStart) {
            archived = topic.archive()
                    .map(archive -> archive.read(partition, from, localStart))
                    .orElse(null);
        }
    }

    /** The next entry, valid until the next call; or null after the last. */
    public @Nullable Entry next() {
        Entry entry = archived == null ? null : archived.next();
        if (entry != null) {
            return entry;
        }
        closeArchived();
        return local.next();
    }

    /** Releases the partition. The cursor can be used again after a {@link #seek}. */
    @Override
    public void close() {
        local.close();
        closeArchived();
    }

    private void closeArchived() {
        Archive.Cursor closing = archived;
        archived = null;
        if (closing != null) {
            closing.close();
        }
    }
}
