package io.frazil.engine.statement.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.session.Session;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.EpochLoop;
import io.frazil.engine.pipeline.Contents;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.iceberg.Sink;
import io.frazil.sql.syntax.Term;

/** ALTER SINK … ROLLBACK TO SNAPSHOT, which takes effect at once, and so belongs to no transaction. */
public final class SinkRollback {
    private SinkRollback() {}

    public static void run(CatalogEntry entry, Term snapshot, Execution execution) {
        check(entry, execution);
        long snapshotId = execution
                .binder()
                .constantDefault(snapshot, SqlType.INT8)
                .filter(id -> !id.isNull())
                .orElseThrow(() -> new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, "the snapshot to roll back to must be given as a number"))
                .toCell()
                .getLong();
        Contents contents = execution.moment().contents(entry.id());
        contents.raiseError();
        Sink sink = ((Contents.History) contents).sink();
        execution.releaseMoment();
        EpochLoop loop = execution.services().loop();
        Runnable admitReaders = loop.betweenEpochs((pipeline, last) -> pipeline.excludeDependants(entry.id()));
        try {
            // It is one attempt, which ends by itself. To stop waiting would let a view fill from rows that then go.
            Cancellation.NEVER.await(sink.rollBack(snapshotId));
            // Recovery reads the checkpoint's snapshot until it has reached the lake.
            loop.awaitCheckpoint(Cancellation.NEVER);
        } finally {
            loop.renewMoment();
            admitReaders.run();
        }
    }

    private static void check(CatalogEntry entry, Execution execution) {
        if (!(entry.body() instanceof Body.IcebergSink sink)) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE, entry.describe() + " is not a sink that writes to Iceberg");
        }
        if (sink.definition().isUpsert()) {
            throw SqlException.unsupported("rolling back an upsert sink")
                    .withHint("Its table always equals its query. Correct the query's input instead.");
        }
        if (execution.session().status() != Session.TransactionStatus.IDLE) {
            throw new SqlException(
                    SqlState.ACTIVE_SQL_TRANSACTION, "ALTER SINK ROLLBACK cannot run inside a transaction block");
        }
        if (!(execution
                                .moment()
                                .catalog()
                                .find(entry.id())
                                .map(CatalogEntry::body)
                                .orElse(null)
                        instanceof Body.IcebergSink committed
                && committed.paused())) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            entry.describe() + " must be paused before it is rolled back")
                    .withHint("Run ALTER SINK " + SqlText.name(entry) + " PAUSE as a statement of its own.");
        }
    }
}
