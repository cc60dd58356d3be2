package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.kafka.source.DecodedBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a source's history, partition by partition. What it has to leave out, it reports as dead letters. */
final class SourceScan implements BatchCursor {
    private final Contents.Source source;
    private final ScanRequest request;
    private final int[] columns;
    private final ParallelReader reader;
    private final Workspace workspace;
    private final DeadLetters letters;

    SourceScan(Contents.Source source, ScanRequest request) {
        this(source, request, null);
    }

    /** A scan whose records {@code workers} decode ahead. */
    SourceScan(Contents.Source source, ScanRequest request, @Nullable WorkerPool workers) {
        this.source = source;
        this.request = request;
        columns = request.columnIndexes();
        int[] distinct = Arrays.stream(columns).distinct().sorted().toArray();
        reader = new ParallelReader(
                source.feed(),
                () -> GeneratingReader.open(
                        source.body(), source.feed(), distinct, source.operators(), request.allocator()),
                workers);
        reader.seek(source.first(), source.applied());
        workspace = new Workspace(request.allocator());
        letters = new DeadLetters(source::entry, workspace);
    }

    @Override
    public @Nullable Batch next() {
        DecodedBatch batch = reader.next();
        if (batch == null) {
            return null;
        }
        letters.reportRecords(
                source.body().definition().topic(), batch.badRecords(), request.time(), request.deadLetters());
        if (source.rejected() != null) {
            RejectedRecords.leaveOut(source.rejected(), batch, reader.partition(), request.allocator());
        }
        return batch.rows(columns);
    }

    @Override
    public void close() {
        reader.close();
        workspace.close();
    }
}
