package io.frazil.engine.subscription;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.session.LiveCursor;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.pipeline.ChangeReader;
import io.frazil.engine.session.SessionState;
import io.frazil.sql.catalog.Privilege;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One subscriber's rows: an epoch, a difference and the relation's columns. A row of progress has the difference 0. */
public final class Subscription implements LiveCursor {
    private static final int LEADING_COLUMNS = 2;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** How often progress is reported while the relation does not change. */
    private static final long QUIET_PROGRESS_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final ChangeReader changes;
    private final SessionState session;
    private final boolean reportsProgress;
    private final Workspace workspace;
    private final Batch output;
    private final StallWatch watch;

    /** What is left of the snapshot or of an epoch. It is read one batch ahead, so that its end is known in time. */
    private volatile @Nullable BatchCursor rest;

    private @Nullable Batch upcoming;
    private boolean hasOutput;
    private boolean progressIsOwed = true;
    private long reportedEpoch = -1;
    private long reportedNanos;
    private @Nullable SqlException failure;
    private @Nullable Authority permitted;

    /**
     * Takes over a reader that has been given its start.
     *
     * @param snapshot the rows at that epoch, if they are wanted
     */
    public Subscription(
            ChangeReader changes, @Nullable BatchCursor snapshot, boolean reportsProgress, SessionState session) {
        this.changes = changes;
        this.session = session;
        this.reportsProgress = reportsProgress;
        rest = snapshot;
        workspace = new Workspace(session.services().resources().allocator());
        output = workspace.newBatch(Field.types(columns(changes.relation())));
        watch = new StallWatch(changes.relation(), () -> rest != null || changes.isBehind(), session);
        watch.start();
    }

    public static List<Field> columns(CatalogEntry relation) {
        List<Field> fields =
                new ArrayList<>(List.of(new Field("epoch", SqlType.INT8), new Field("diff", SqlType.INT8)));
        relation.layout()
                .visible()
                .forEach(column ->
                        fields.add(relation.layout().columns().get(column).field()));
        return fields;
    }

    @Override
    public boolean awaitReady(long nanos) {
        long started = System.nanoTime();
        while (!hasOutput && failure == null) {
            heartbeat();
            if (!tryToProduce()) {
                long left = nanos - (System.nanoTime() - started);
                if (left <= 0) {
                    return false;
                }
                changes.await(Math.min(left, POLL_NANOS));
            }
        }
        return true;
    }

    @Override
    public Batch next() {
        awaitReady(Long.MAX_VALUE);
        if (failure != null) {
            throw failure;
        }
        hasOutput = false;
        return output;
    }

    private void heartbeat() {
        watch.reading();
        session.check();
    }

    /** Takes one step towards the next batch, and returns false if there is none to take yet. */
    private boolean tryToProduce() {
        try {
            checkPrivilege();
            BatchCursor current = rest;
            if (current != null) {
                copyFrom(current);
                return true;
            }
            if (reportsProgress && progressIsOwed) {
                reportProgress();
                return true;
            }
            rest = changes.next(this::heartbeat);
            progressIsOwed = rest == null
                    && changes.epoch() > reportedEpoch
                    && System.nanoTime() - reportedNanos > QUIET_PROGRESS_NANOS;
            return rest != null || (reportsProgress && progressIsOwed);
        } catch (SqlException e) {
            failure = session.authority().shown(e, changes.relation().id());
            endRest();
            return true;
        }
    }

    /** A subscription never ends by itself, so it has to notice a REVOKE. That its relation is gone is reported later. */
    private void checkPrivilege() {
        Authority authority = session.authority();
        if (!authority.equals(permitted)
                && authority.catalog().find(changes.relation().id()).isPresent()) {
            authority.requireUsage(
                    authority.catalog().get(changes.relation().id()).schema());
            authority.require(Privilege.SELECT, changes.relation());
            permitted = authority;
        }
    }

    private void copyFrom(BatchCursor current) {
        Batch rows = upcoming != null ? upcoming : current.next();
        if (rows != null) {
            output.clear();
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.width(); column++) {
                    output.column(LEADING_COLUMNS + column).appendFrom(rows.column(column), row);
                }
                endRow(rows.weight(row));
            }
            hasOutput = !output.isEmpty();
            progressIsOwed = true;
            upcoming = current.next();
        }
        if (upcoming == null) {
            endRest();
        }
    }

    private void reportProgress() {
        output.clear();
        for (int column = LEADING_COLUMNS; column < output.width(); column++) {
            output.column(column).appendNull();
        }
        endRow(0);
        hasOutput = true;
        progressIsOwed = false;
        reportedEpoch = changes.epoch();
        reportedNanos = System.nanoTime();
    }

    private void endRow(long difference) {
        output.column(0).appendLong(changes.epoch());
        output.column(1).appendLong(difference);
        output.endRow(1);
    }

    private void endRest() {
        BatchCursor ended = rest;
        rest = null;
        upcoming = null;
        if (ended != null) {
            ended.close();
        }
    }

    @Override
    public void close() {
        watch.stop();
        endRest();
        changes.close();
        workspace.close();
    }
}
