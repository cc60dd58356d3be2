package io.frazil.engine.backup;

import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Prelude;
import io.frazil.engine.pipeline.Moment;
import io.frazil.iceberg.RestoredTable;
import io.frazil.iceberg.Sink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Reconciles Iceberg sinks with the commits that their tables have had since the backup. */
final class NewerTables {
    private final Prelude prelude;
    private final Outcomes outcomes;
    private final List<Newer> appended = new ArrayList<>();

    private record Newer(CatalogEntry sink, RestoredTable table) {}

    NewerTables(Prelude prelude, Outcomes outcomes) {
        this.prelude = prelude;
        this.outcomes = outcomes;
    }

    /** Looks at a sink's table. This comes for all sinks before any input is read. */
    void inspect(CatalogEntry entry, Sink sink) {
        sink.findNewerTable().ifPresent(table -> {
            if (((Body.IcebergSink) entry.body()).definition().isUpsert()) {
                makeEqual(entry, table);
            } else {
                appended.add(new Newer(entry, table));
            }
        });
    }

    /** The markers were left by one history, so in the order of their epochs none takes a topic past the next. */
    void catchUp() {
        appended.sort(Comparator.comparingLong(newer -> newer.table().marker().epoch()));
        appended.forEach(newer -> outcomes.attempt(newer.sink(), () -> keepRows(newer.sink(), newer.table())));
    }

    private void keepRows(CatalogEntry sink, RestoredTable table) {
        new CatchUp(prelude).toMarker(sink, table.marker().offsets());
        long extra = table.rowsAhead();
        table.adopt(prelude.epoch());
        outcomes.goesOn(sink, "its table keeps the commits that are newer than the backup, and it goes on after them");
        if (extra > 0) {
            outcomes.warn(
                    sink,
                    "its table has " + Finding.count(extra, "row")
                            + " that the restored inputs do not give. Such rows stay, but are in no"
                            + " view, and sending their records or statements again would repeat them");
        } else if (extra < 0) {
            outcomes.warn(
                    sink,
                    "read again, its inputs gave " + Finding.count(-extra, "row")
                            + " more than the table had from them");
        }
        if (extra != 0) {
            SinkInputs.whyItMayRepeat(sink, prelude.catalog())
                    .ifPresent(reason -> outcomes.pause(
                            sink,
                            reason + ". Delete those rows from the table, or accept them twice, and run ALTER SINK "
                                    + sink.displayName() + " RESUME"));
        }
    }

    private void makeEqual(CatalogEntry sink, RestoredTable table) {
        if (table.rewind()) {
            outcomes.goesOn(sink, "its table is rolled back to the backup, and so equals its query again");
            return;
        }
        try (Moment moment = prelude.moment()) {
            if (!SinkInputs.canRecompute(sink, moment)) {
                outcomes.stop(
                        sink,
                        "the snapshot that its table had at the backup has expired, and its rows cannot be computed again");
                return;
            }
            table.clear(prelude.epoch());
            prelude.pipeline().refill(sink.id(), prelude.newRelation(), moment);
        }
        prelude.advance(Map.of(), prelude.catalog());
        outcomes.goesOn(sink, "the backup's snapshot has expired, so its table is written anew from its query");
    }
}
