package io.frazil.kafka.topic;

import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.errors.OffsetOutOfRangeException;

/**
 * Expires the records of one topic, in two steps. Moving a partition's start hides records from new readers, batch by
 * batch and whoever holds them. Trimming frees the disk, segment by segment, once nobody does. Thread-safe.
 */
final class Retention {
    private final Topic topic;
    private final TopicFolder folder;
    private final Map<Integer, Finding> findings = new HashMap<>();
    private boolean closed;

    /** What a partition kept when it was last read, which spares a quiet one the next reading. */
    private record Finding(TopicSettings settings, long end, TimedOffset firstKept) {}

    Retention(Topic topic, TopicFolder folder) {
        this.topic = topic;
        this.folder = folder;
    }

    /** Whether time alone could give {@link #expire} or {@link #trim} something to do. */
    boolean hasWork() {
        TopicSettings settings = topic.settings();
        if (settings.hasRetention() || settings.isArchived() || settings.isSet(TopicSetting.SEGMENT_MS)) {
            return true;
        }
        for (int number = 0; number < topic.partitionCount(); number++) {
            if (topic.partition(number).startOffset() < topic.holds().start(number)) {
                return true;
            }
        }
        return false;
    }

    /** Moves the starts past what has expired, and says whether any moved. An archived topic loses nothing. */
    synchronized boolean expire(long now) {
        if (closed || topic.settings().isArchived()) {
            return false;
        }
        long[] starts = topic.holds().starts(topic.partitionCount());
        Arrays.setAll(starts, number -> firstKept(number, now));
        return moveStarts(starts);
    }

    synchronized boolean deleteBefore(int partition, long offset) {
        if (offset < 0 || offset > topic.partition(partition).endOffset()) {
            throw new OffsetOutOfRangeException("offset " + offset + " is not in partition " + partition);
        }
        long[] starts = topic.holds().starts(topic.partitionCount());
        starts[partition] = Math.max(starts[partition], offset);
        return !closed && moveStarts(starts);
    }

    /** Removes the segments that nobody needs. One that is still being written is closed for that, however small. */
    synchronized void trim(long now) {
        for (int number = 0; !closed && number < topic.partitionCount(); number++) {
            boolean isArchived = topic.settings().isArchived();
            long expired = topic.holds().start(number);
            PartitionWriter writer = topic.writer(number);
            if (isArchived) {
                expired = Math.max(expired, archivedBefore(number, now));
            }
            long unneeded = Math.min(expired, topic.holds().firstHeld(number, isArchived));
            // Only closed segments are archived, so one with records that are due to leave is closed.
            writer.rollIfDue(isArchived ? firstKept(number, now) : unneeded, now);
            if (unneeded > writer.log().startOffset()) {
                writer.log().trim(unneeded);
            }
        }
    }

    /** Changes the topic's settings between two trims. */
    synchronized void alter(UnaryOperator<TopicSettings> change) {
        topic.alter(change.apply(topic.settings()));
    }

    synchronized void close() {
        closed = true;
    }

    /** Retention says what an archived topic keeps on the local disk; without one, that is the active segment. */
    private long archivedBefore(int partition, long now) {
        long old = topic.settings().hasRetention()
                ? firstKept(partition, now)
                : topic.partition(partition).activeStartOffset();
        return Math.min(
                old,
                topic.attachedArchive().map(each -> each.endOffset(partition)).orElse(0L));
    }

    private long firstKept(int partition, long now) {
        PartitionLog log = topic.partition(partition);
        TopicSettings settings = topic.settings();
        long from = Math.max(topic.holds().start(partition), log.startOffset());
        if (!settings.hasRetention()) {
            return from;
        }
        long millis = settings.number(TopicSetting.RETENTION_MS);
        long bytes = settings.number(TopicSetting.RETENTION_BYTES);
        long oldest = millis < 0 ? Long.MIN_VALUE : now - millis;
        long end = log.endOffset();
        Finding last = findings.get(partition);
        if (last == null
                || !last.settings.equals(settings)
                || last.end != end
                || last.firstKept.offset() < from
                || last.firstKept.timestamp() < oldest) {
            last = new Finding(settings, end, log.firstKept(from, oldest, bytes < 0 ? Long.MAX_VALUE : bytes));
            findings.put(partition, last);
        }
        return last.firstKept.offset();
    }

    /** A start is durable before it is seen, so that records never come back. */
    private boolean moveStarts(long[] starts) {
        if (Arrays.equals(starts, topic.holds().starts(starts.length))) {
            return false;
        }
        folder.storeStarts(starts);
        topic.holds().moveStarts(starts);
        return true;
    }
}
