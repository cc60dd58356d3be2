package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.SourceReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a source's history, partition by partition. What it has to leave out, it reports as dead letters. */
final class SourceScan implements BatchCursor {
    private final Contents.Source source;
    private final ScanRequest request;
    private final int[] columns;
    private final SourceReader reader;
    private final Workspace workspace;
    private final DeadLetters letters;
    private int nextPartition;
    private boolean inPartition;

    SourceScan(Contents.Source source, ScanRequest request) {
        this.source = source;
        this.request = request;
        columns = request.columnIndexes();
        reader = GeneratingReader.open(
                source.body(),
                source.feed(),
                Arrays.stream(columns).distinct().sorted().toArray(),
                source.operators(),
                request.allocator());
        workspace = new Workspace(request.allocator());
        letters = new DeadLetters(source::entry, workspace);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            DecodedBatch batch = inPartition ? reader.next() : null;
            if (batch != null) {
                String topic = source.body().definition().topic();
                letters.reportRecords(topic, batch.badRecords(), request.time(), request.deadLetters());
                return batch.rows(columns);
            }
            if (nextPartition == source.applied().partitions()) {
                inPartition = false;
                return null;
            }
            int partition = nextPartition++;
            long from = source.start().offset(partition);
            long to = source.applied().offset(partition);
            inPartition = from < to;
            if (inPartition) {
                reader.seek(partition, from, to);
            }
        }
    }

    @Override
    public void close() {
        reader.close();
        workspace.close();
    }
}
