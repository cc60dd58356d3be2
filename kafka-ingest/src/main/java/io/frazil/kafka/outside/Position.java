package io.frazil.kafka.outside;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.common.record.internal.RecordBatch;

/**
 * Where a partition is read next. With the leader epoch a broker can tell whether its log still has what was read, or
 * has lost it in an unclean election and given the same offsets to other records.
 *
 * @param leaderEpoch that of the batch before the offset, or negative if it is not known
 */
record Position(long offset, int leaderEpoch) {
    /** A position after nothing that was read. */
    static Position at(long offset) {
        return new Position(offset, RecordBatch.NO_PARTITION_LEADER_EPOCH);
    }

    static Position after(Entry entry) {
        ByteBuffer batch = entry.batch();
        if (entry.kind() == Entry.Kind.RECORDS) {
            return new Position(entry.endOffset(), entry.header().leaderEpoch());
        }
        return batch.limit() < Integer.BYTES ? at(entry.endOffset()) : new Position(entry.endOffset(), batch.getInt(0));
    }

    /** The position after a copied partition. For its writer. */
    static Position atEndOf(PartitionLog copy) {
        copy.commit();
        long end = copy.endOffset();
        try (EntryCursor entries = new EntryCursor()) {
            entries.seek(copy, end - 1, end);
            Entry last = entries.next();
            return last == null ? at(end) : after(last);
        }
    }

    /** An entry for the offsets up to this position, which hold nothing to read. It keeps the leader epoch. */
    Entry emptyFrom(long first) {
        return new Entry(
                Entry.Kind.EMPTY,
                first,
                offset,
                RecordBatch.NO_TIMESTAMP,
                0,
                ByteBuffer.allocate(Integer.BYTES).putInt(0, leaderEpoch));
    }

    Optional<Integer> knownEpoch() {
        return leaderEpoch < 0 ? Optional.empty() : Optional.of(leaderEpoch);
    }
}
