package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.executor.expression.Environment;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The result of a plan that is one scan, as a point read is. The relation's batches are handed on as they are. */
final class ScanCursor implements BatchCursor {
    private final KeySelector selector;
    private final QueryResources resources;
    private final ZoneId zone;
    private @Nullable BatchCursor rows;
    private boolean finished;

    ScanCursor(KeySelector selector, QueryResources resources, ZoneId zone) {
        this.selector = selector;
        this.resources = resources;
        this.zone = zone;
    }

    @Override
    public @Nullable Batch next() {
        while (!finished) {
            resources.cancellation().run();
            if (rows == null) {
                rows = open();
            }
            Batch batch = rows.next();
            if (batch == null) {
                close();
            } else if (!batch.isEmpty()) {
                return batch;
            }
        }
        return null;
    }

    private BatchCursor open() {
        try (Workspace workspace = new Workspace(resources.allocator())) {
            Environment environment =
                    Environment.ofQuery(workspace, zone, resources.parameters(), resources.nowMicros());
            environment.setFacts(resources.facts());
            return selector.open(resources, environment, column -> List.of());
        }
    }

    @Override
    public void close() {
        if (!finished && rows != null) {
            rows.close();
        }
        finished = true;
    }
}
