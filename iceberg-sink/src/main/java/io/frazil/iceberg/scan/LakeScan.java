package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.files.RemoteWait;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some columns of a snapshot with a tail laid over it. The lake is first touched when rows are asked for. */
public final class LakeScan implements DivisibleCursor {
    /** A snapshot, and how to get metadata that has it. */
    public record Base(Supplier<LakeTable> table, long snapshotId) {}

    private final List<SqlType> types;
    private final int[] columns;
    private final @Nullable Base base;
    private final Tail tail;
    private final ScanResources resources;
    private final Runnable whenClosed;
    private @Nullable Expression condition;
    private @Nullable ScanPlan plan;
    private @Nullable BatchCursor ownLane;
    private boolean closed;

    /** Reads {@code columns} of a relation whose columns have these types. */
    public LakeScan(
            List<SqlType> types,
            int[] columns,
            @Nullable Base base,
            Tail tail,
            ScanResources resources,
            Runnable whenClosed) {
        this.types = types;
        this.columns = columns;
        this.base = base;
        this.tail = tail;
        this.resources = resources;
        this.whenClosed = whenClosed;
    }

    @Override
    public void restrict(Expression wanted) {
        condition = wanted;
    }

    @Override
    public long divisibleRows() {
        return plan().divisibleRows();
    }

    @Override
    public BatchCursor newLane() {
        return new Lane(plan());
    }

    @Override
    public @Nullable Batch next() {
        if (ownLane == null) {
            ownLane = newLane();
        }
        return ownLane.next();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        ScanPlan planned = plan;
        try (planned) {
            if (ownLane != null) {
                ownLane.close();
            }
        } finally {
            whenClosed.run();
        }
    }

    private ScanPlan plan() {
        if (plan == null) {
            plan = RemoteWait.cancellable(
                    resources.checkCancelled(), () -> new ScanPlan(columns, base, tail, condition, resources));
        }
        return plan;
    }

    private final class Lane implements BatchCursor {
        private final ScanPlan pieces;
        private final Workspace workspace = new Workspace(resources.allocator());
        private final Batch batch;
        private final Batch shown;
        private final Batch keys;
        private final Tail.@Nullable KeyEncoder encoder;
        private final Batch unreplaced;
        private final int[] kept = new int[Batch.FULL_ROWS];
        private @Nullable BatchCursor piece;

        Lane(ScanPlan pieces) {
            this.pieces = pieces;
            batch = workspace.newBatch(
                    Arrays.stream(pieces.read()).mapToObj(types::get).toList());
            shown = batch.select(placesOf(columns, pieces.read()));
            keys = batch.select(placesOf(pieces.key(), pieces.read()));
            encoder = keys.width() == 0 ? null : tail.newKeyEncoder();
            unreplaced = workspace.newBatch(shown.types());
        }

        private static int[] placesOf(int[] wanted, int[] read) {
            return Arrays.stream(wanted)
                    .map(column -> Arrays.binarySearch(read, column))
                    .toArray();
        }

        @Override
        public @Nullable Batch next() {
            return RemoteWait.<@Nullable Batch>cancellable(resources.checkCancelled(), this::read);
        }

        private @Nullable Batch read() {
            try {
                while (piece == null || piece.next() == null) {
                    closePiece();
                    resources.checkCancelled().run();
                    piece = pieces.openNext(batch);
                    if (piece == null) {
                        return null;
                    }
                }
            } catch (RuntimeException e) {
                throw pieces.explain(e);
            }
            if (encoder == null || !(piece instanceof FileCursor)) {
                return shown;
            }
            int count = pieces.replaced().selectKept(keys, encoder, kept);
            if (count == shown.size()) {
                return shown;
            }
            unreplaced.clear();
            unreplaced.appendRows(shown, kept, count);
            return unreplaced;
        }

        @Override
        public void close() {
            try (workspace) {
                closePiece();
            }
        }

        private void closePiece() {
            BatchCursor open = piece;
            piece = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
