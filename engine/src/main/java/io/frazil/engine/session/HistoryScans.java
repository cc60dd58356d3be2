package io.frazil.engine.session;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.History;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.pipeline.ScanRequest;
import io.frazil.iceberg.scan.LakeTable;
import java.util.HashMap;
import java.util.Map;

/** Opens one query's scans of Iceberg tables. Each table's catalog is asked once, so all scans of it agree. */
final class HistoryScans {
    private final Cancellation cancellation;
    private final Map<Long, LakeTable> tables = new HashMap<>();

    HistoryScans(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    BatchCursor open(long relation, History history, Contents contents, ScanRequest request) {
        boolean live = contents instanceof Contents.History
                && history.subject() == History.Subject.ROWS
                && history.version() == null;
        if (live || !(contents instanceof Contents.InLake lake)) {
            return contents.scan(request);
        }
        return tables.computeIfAbsent(relation, id -> cancellation.awaitRemote(lake::loadTable))
                .scan(history, request.columnIndexes(), request.lakeResources());
    }
}
