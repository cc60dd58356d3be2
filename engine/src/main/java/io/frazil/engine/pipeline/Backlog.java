package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Scan;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps on disk the changes that a new view misses while it is filled. The loop writes; the filling thread reads. */
final class Backlog implements Dependant {
    /** The end of an epoch in the log, and the watermarks that each scan then had. */
    record Mark(Stamp stamp, long position, List<Map<Integer, Long>> watermarks) {}

    private final List<Scan> scans;
    private final Storage storage;
    private final Path folder;
    private final SegmentedLog log;
    private final Bytes record = new Bytes();
    private final Workspace workspace;
    private final List<Batch> decoded;
    private final Batch decodedErrors;
    private volatile Mark end = new Mark(new Stamp(0, 0), 0, List.of());
    private List<Node> scanned = List.of();
    private volatile @Nullable SqlException failure;
    private long replayed;

    Backlog(long id, List<Scan> scans, Resources resources) {
        this.scans = scans;
        storage = resources.storage();
        folder = resources.scratch().resolve("backlog-" + id);
        log = storage.openLog(folder, Long.MAX_VALUE);
        workspace = new Workspace(resources.allocator());
        decoded = scans.stream().map(scan -> workspace.newBatch(scan.types())).toList();
        decodedErrors = workspace.newBatch(RowErrors.TYPES);
    }

    @Override
    public void accept(int input, Batch changes) {
        try {
            RowForm.writeChanges(changes, record.clear().appendSignedVarint(input));
            log.append(record);
        } catch (SqlException e) {
            failure = e;
        }
    }

    /** Names the node of each scan. */
    void follow(List<Node> nodes) {
        scanned = nodes;
    }

    List<Scan> scans() {
        return scans;
    }

    /** Gives up, because the changes that follow would not fit the plan. */
    void abandon(SqlException reason) {
        failure = reason;
        scanned = List.of();
    }

    void checkIntact() {
        SqlException lost = failure;
        if (lost != null) {
            throw lost;
        }
    }

    void endEpoch(Stamp stamp) {
        end = new Mark(stamp, log.end(), scanned.stream().map(Node::watermarks).toList());
    }

    /** Gives {@code node} all the epochs so far as one, and returns their size. */
    long replay(ComputedNode node, Runnable checkCancelled) {
        Mark mark = end;
        checkIntact();
        node.beginEpoch(new Stamp(0, mark.stamp.time()));
        try (LogReader records = log.read(replayed, mark.position)) {
            while (records.next()) {
                checkCancelled.run();
                ByteReader reader = records.record();
                int input = (int) reader.readSignedVarint();
                Batch batch = input == ERRORS ? decodedErrors : decoded.get(input);
                while (reader.hasRemaining()) {
                    RowForm.readChanges(reader, batch);
                    batch.drainTo(changes -> node.accept(input, changes));
                }
            }
        }
        for (int input = 0; input < mark.watermarks.size(); input++) {
            node.setWatermarks(input, mark.watermarks.get(input));
        }
        node.endEpoch();
        long bytes = mark.position - replayed;
        replayed = mark.position;
        return bytes;
    }

    void delete() {
        workspace.close();
        log.close();
        storage.delete(folder);
    }
}
