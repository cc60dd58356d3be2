package io.frazil.kafka.archive;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.Field;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A range of a partition's records as rows, in order. */
public final class TopicRows implements BatchCursor {
    private final int partition;
    private final long from;
    private final long to;
    private final TopicCursor entries = new TopicCursor();
    private final BatchRecords records = new BatchRecords();
    private final RecordRows mapping = new RecordRows();
    private final Workspace workspace;
    private final Batch rows;

    public TopicRows(Topic topic, int partition, long from, long to, BufferAllocator allocator) {
        this.partition = partition;
        this.from = from;
        this.to = to;
        workspace = new Workspace(allocator);
        rows = workspace.newBatch(Field.types(RecordRows.COLUMNS));
        entries.seek(topic, partition, from, to);
    }

    @Override
    public @Nullable Batch next() {
        rows.clear();
        while (!rows.isFull() && nextRecord()) {
            if (records.offset() >= from && records.offset() < to) {
                mapping.append(partition, records, rows);
            }
        }
        return rows.isEmpty() ? null : rows;
    }

    @Override
    public void close() {
        entries.close();
        workspace.close();
    }

    private boolean nextRecord() {
        while (!records.next()) {
            Entry entry = entries.next();
            if (entry == null) {
                return false;
            }
            records.open(entry.header());
        }
        return true;
    }
}
