package io.frazil.kafka.feed;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.format.Framing;
import io.frazil.kafka.format.Registry;
import io.frazil.kafka.format.registry.SchemaStore;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Offsets;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.errors.ApiException;
import org.jspecify.annotations.Nullable;

/** Looks through records for the ids of schemas, and stores each schema that is new. It serves one thread. */
final class SchemaFetcher implements AutoCloseable {
    /** How much of each partition one round looks through. */
    private static final long ROUND_BYTES = 4L << 20;

    private final EntryFeed feed;
    private final EntrySource entries;
    private final Registry registry;
    private final SchemaStore store;
    private final boolean readsKeys;
    private final BatchRecords records = new BatchRecords();

    /** The ids that the registry has denied in this round. It may have them by the next. */
    private final Set<Integer> denied = new HashSet<>();

    private Offsets settled = Offsets.NONE;
    private @Nullable SqlException failure;
    private int lastStoredId = -1;

    /**
     * What a round has achieved.
     *
     * @param settled the offsets before which each record's schemas are stored, or have been denied
     * @param failure why it could not get further, if it was stopped
     */
    record Round(Offsets settled, @Nullable SqlException failure) {}

    SchemaFetcher(EntryFeed feed, Registry registry, SchemaStore store, boolean readsKeys) {
        this.feed = feed;
        this.registry = registry;
        this.store = store;
        this.readsKeys = readsKeys;
        entries = feed.newEntries();
    }

    /** The ends are taken first, so that the registry is asked about a record only after it was written. */
    Round advance(Offsets from) {
        settled = from;
        failure = null;
        denied.clear();
        Offsets ends = feed.durableEnds();
        for (int partition = 0; partition < ends.partitions(); partition++) {
            long start = settled.offset(partition);
            long end = ends.offset(partition);
            try {
                settled = settled.with(
                        partition,
                        start < end
                                ? scan(partition, start, Math.min(end, feed.endAfter(partition, start, ROUND_BYTES)))
                                : start);
            } catch (RuntimeException e) {
                failure = SqlException.from(e);
            }
        }
        return new Round(settled, failure);
    }

    @Override
    public void close() {
        entries.close();
    }

    /** Returns the offset of the first record that has to wait, or else {@code to}. */
    private long scan(int partition, long from, long to) {
        long stop = to;
        entries.seek(partition, from, to);
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            if (entry.kind() == Entry.Kind.RECORDS && stop == to) {
                stop = scan(entry, from, to);
            }
        }
        return stop;
    }

    private long scan(Entry entry, long from, long to) {
        try {
            records.open(entry.header());
            while (records.next() && records.offset() < Math.min(to, entry.endOffset())) {
                if (records.offset() >= from && !settleRecord()) {
                    return records.offset();
                }
            }
            return to;
        } catch (ApiException unreadable) {
            // Readers set the rest of the batch aside, and so need no schema for it.
            return to;
        }
    }

    private boolean settleRecord() {
        return settle(records.valueStart(), records.valueLength())
                && (!readsKeys || settle(records.keyStart(), records.keyLength()));
    }

    private boolean settle(int start, int length) {
        if (!Framing.isFramed(records.array(), start, length)) {
            return true;
        }
        int id = Framing.schemaId(records.array(), start);
        if (id == lastStoredId || store.find(id) != null) {
            lastStoredId = id;
            return true;
        }
        return denied.contains(id) || (failure == null && fetch(id));
    }

    private boolean fetch(int id) {
        try {
            registry.find(id).ifPresentOrElse(schema -> store.add(schema, settled.byPartition()), () -> denied.add(id));
            return true;
        } catch (SqlException e) {
            failure = new SqlException(e.state(), "schema " + id + " is awaited: " + e.getMessage());
            return false;
        }
    }
}
