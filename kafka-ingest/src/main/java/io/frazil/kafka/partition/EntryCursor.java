package io.frazil.kafka.partition;

import io.frazil.log.LogReader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reusable cursor over the committed entries of any partition, for one thread. What it has yet to read is not trimmed. */
public final class EntryCursor implements AutoCloseable {
    private @Nullable PartitionLog partition;
    private @Nullable LogReader reader;
    private long next;
    private long end;

    /** Turns to the entries that overlap a range of offsets. Those that have been trimmed are left out. */
    public void seek(PartitionLog newPartition, long from, long to) {
        close();
        reader = newPartition.pin(this, from, reader);
        partition = newPartition;
        next = from;
        end = to;
    }

    /** The next entry, valid until the next call; or null after the last. */
    public @Nullable Entry next() {
        while (reader != null && next < end && reader.next()) {
            Entry entry = Entry.read(reader.record());
            if (entry.endOffset() > next && entry.firstOffset() < end) {
                next = entry.endOffset();
                return entry;
            }
            next = Math.max(next, entry.endOffset());
        }
        close();
        return null;
    }

    /** Where the log goes on after the entry that {@link #next} has just given. */
    long nextPosition() {
        return Objects.requireNonNull(reader).nextPosition();
    }

    /** Releases the partition. The cursor can be used again after a {@link #seek}. */
    @Override
    public void close() {
        end = next;
        if (partition != null) {
            partition.unpin(this);
            partition = null;
        }
        if (reader != null) {
            reader.close();
        }
    }
}
