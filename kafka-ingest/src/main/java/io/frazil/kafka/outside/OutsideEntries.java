package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.source.SourceOrigin;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Reads an outside topic from the local copy, and from the broker where that has been trimmed. */
final class OutsideEntries implements EntrySource {
    private static final int MAX_EMPTY_POLLS = 30;

    private final OutsideTopic topic;
    private final SourceOrigin origin;
    private final LocalCopy copy;
    private final EntryCursor local = new EntryCursor();
    private final Deque<Entry> polled = new ArrayDeque<>();
    private @Nullable EntryConsumer consumer;
    private int partition;
    private long historyNext;
    private long historyEnd;

    OutsideEntries(OutsideTopic topic, SourceOrigin origin, LocalCopy copy) {
        this.topic = topic;
        this.origin = origin;
        this.copy = copy;
    }

    @Override
    public void seek(int newPartition, long from, long to) {
        close();
        partition = newPartition;
        local.seek(copy.partition(partition), from, to);
        historyNext = Math.max(from, origin.start().offset(partition));
        historyEnd = Math.min(to, copy.partition(partition).startOffset());
    }

    @Override
    public @Nullable Entry next() {
        while (historyNext < historyEnd) {
            Entry entry = nextFromBroker().endingBy(historyEnd);
            historyNext = entry.endOffset();
            // A source is what its topic retains, so history that now starts later is no loss.
            if (entry.kind() != Entry.Kind.LOST
                    || entry.firstOffset() > origin.start().offset(partition)) {
                return entry;
            }
        }
        closeConsumer();
        return local.next();
    }

    @Override
    public void close() {
        local.close();
        closeConsumer();
    }

    private Entry nextFromBroker() {
        EntryConsumer current = consumer;
        if (current == null) {
            current = new EntryConsumer(topic, origin.topicId());
            consumer = current;
            current.add(partition, Position.at(historyNext));
        }
        for (int polls = 0; polled.isEmpty(); polls++) {
            if (polls == MAX_EMPTY_POLLS) {
                throw new SqlException(
                        SqlState.CONNECTION_FAILURE,
                        topic + " gives no records for partition " + partition + " at offset " + historyNext);
            }
            current.poll((number, entry) -> polled.addLast(entry));
        }
        return polled.removeFirst();
    }

    private void closeConsumer() {
        polled.clear();
        if (consumer != null) {
            consumer.close();
            consumer = null;
        }
    }
}
