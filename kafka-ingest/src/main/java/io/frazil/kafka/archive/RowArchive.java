package io.frazil.kafka.archive;

import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.topic.Archive;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An archive whose records are rows. */
public record RowArchive(RowStore store, RecordCache cache) implements Archive {
    @Override
    public long endOffset(int partition) {
        return store.endOffset(partition);
    }

    @Override
    public Cursor read(int partition, long from, long to) {
        return new Entries(partition, from, to);
    }

    @Override
    public Optional<TimedOffset> findByTime(int partition, long from, long timestamp) {
        OptionalLong candidate = store.skipOlder(partition, from, timestamp);
        while (candidate.isPresent()) {
            RecordRun run = cache.runAt(store, partition, candidate.getAsLong());
            for (long offset = candidate.getAsLong(); offset < run.end(); offset++) {
                if (run.timestamp(offset) >= timestamp) {
                    return Optional.of(new TimedOffset(offset, run.timestamp(offset)));
                }
            }
            candidate = store.skipOlder(partition, run.end(), timestamp);
        }
        return Optional.empty();
    }

    /** Whether the archive and a local log, which both have an offset, have the same record there. */
    public boolean agreesWith(PartitionLog log, int partition, long offset) {
        try (EntryCursor local = new EntryCursor();
                Cursor archived = read(partition, offset, offset + 1)) {
            local.seek(log, offset, offset + 1);
            Entry own = local.next();
            return own == null || content(own, offset).contentEquals(content(requireNonNull(archived.next()), offset));
        }
    }

    /** Appends to a log the records that it lacks before offset {@code end}, and returns how many. For its writer. */
    public long continueLog(PartitionLog log, int partition, long end) {
        long from = log.endOffset();
        if (from >= end) {
            return 0;
        }
        if (from > log.startOffset() && !agreesWith(log, partition, from - 1)) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    store + " has another record at offset " + (from - 1) + " of partition " + partition);
        }
        try (Cursor archived = read(partition, from, end)) {
            for (Entry entry = archived.next(); entry != null; entry = archived.next()) {
                log.append(entry);
            }
        } finally {
            log.commit();
        }
        return end - from;
    }

    private static Bytes content(Entry entry, long offset) {
        BatchRecords records = new BatchRecords();
        Bytes content = new Bytes();
        for (records.open(entry.header()); records.next(); ) {
            if (records.offset() == offset) {
                content.appendLong(records.timestamp())
                        .append(records.array(), records.keyStart(), Math.max(0, records.keyLength()))
                        .append(records.array(), records.valueStart(), Math.max(0, records.valueLength()));
            }
        }
        return content;
    }

    private final class Entries implements Cursor {
        private final int partition;
        private final long end;
        private final Bytes batch = new Bytes();
        private long next;
        private @Nullable RecordRun run;

        Entries(int partition, long from, long to) {
            this.partition = partition;
            next = from;
            end = to;
        }

        @Override
        public @Nullable Entry next() {
            if (next >= end) {
                return null;
            }
            if (run == null || next >= run.end()) {
                run = cache.runAt(store, partition, next);
            }
            Entry entry = run.entry(next, end, batch);
            next = entry.endOffset();
            return entry;
        }

        @Override
        public void close() {
            run = null;
        }
    }
}
