package io.frazil.engine.archive;

import io.frazil.core.error.SqlException;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.iceberg.archive.ArchiveWriter;
import io.frazil.iceberg.archive.ArchiveWriter.Range;
import io.frazil.kafka.archive.RowArchive;
import io.frazil.kafka.archive.TopicRows;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.topic.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;

/** Copies a topic's closed segments to its archive, a step at a time. Serves one thread. */
final class Archival {
    private static final long MOST_BYTES_OF_PARTITION = 256L << 20;

    private final Topic topic;
    private final ArchiveTable table;
    private final ArchiveWriter writer;
    private final LakeRows rows;
    private final RowArchive archive;
    private final BufferAllocator allocator;
    private boolean recovered;
    private long upkeepDueNanos = System.nanoTime();

    Archival(
            Topic topic,
            ArchiveTable table,
            ArchiveWriter writer,
            LakeRows rows,
            RowArchive archive,
            BufferAllocator allocator) {
        this.topic = topic;
        this.table = table;
        this.writer = writer;
        this.rows = rows;
        this.archive = archive;
        this.allocator = allocator;
    }

    /** Does some of what is due, and says whether more is. It may be called again after a failure. */
    boolean step() {
        if (!recovered) {
            writer.recover();
            IntStream.range(0, topic.partitionCount()).forEach(this::checkContinues);
            confirm();
        }
        recovered = false;
        List<Range> ranges = closedRanges();
        if (!ranges.isEmpty()) {
            writer.append(
                    ranges, range -> new TopicRows(topic, range.partition(), range.from(), range.to(), allocator));
            confirm();
        }
        boolean more = !ranges.isEmpty();
        if (more || System.nanoTime() - upkeepDueNanos >= 0) {
            Duration delay = writer.keepUp(() -> !closedRanges().isEmpty());
            upkeepDueNanos = System.nanoTime() + delay.toNanos();
            more |= delay.isZero();
        }
        recovered = true;
        return more;
    }

    private List<Range> closedRanges() {
        List<Range> ranges = new ArrayList<>();
        for (int partition = 0; partition < topic.partitionCount(); partition++) {
            PartitionLog log = topic.partition(partition);
            long from = Math.max(writer.end(partition), topic.startOffset(partition));
            long closed = Math.min(log.activeStartOffset(), log.endOffset());
            if (from < closed) {
                ranges.add(new Range(partition, from, Math.min(closed, log.endAfter(from, MOST_BYTES_OF_PARTITION))));
            }
        }
        return ranges;
    }

    private void confirm() {
        rows.confirm(IntStream.range(0, topic.partitionCount())
                .mapToLong(writer::end)
                .toArray());
    }

    /** If the data folder or the lake was restored alone, the same offsets may hold other records in each. */
    private void checkContinues(int partition) {
        PartitionLog log = topic.partition(partition);
        long end = writer.end(partition);
        long localStart = log.startOffset();
        if (Math.max(end, topic.startOffset(partition)) < localStart) {
            throw conflict("lacks offsets " + end + " to " + (localStart - 1), partition);
        }
        if (end > log.endOffset()) {
            throw conflict("is at offset " + end + ", beyond the end", partition);
        }
        if (end > localStart && !archive.agreesWith(log, partition, end - 1)) {
            throw conflict("has another record at offset " + (end - 1), partition);
        }
    }

    private SqlException conflict(String what, int partition) {
        return table.known().conflict(what + " of partition " + partition + " of topic \"" + topic.name() + "\"");
    }
}
