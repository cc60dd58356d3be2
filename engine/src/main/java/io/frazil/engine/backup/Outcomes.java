package io.frazil.engine.backup;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.epoch.Prelude;
import java.util.List;
import java.util.Map;

/** The ways in which reconciling a sink can end. The user hears of each. */
record Outcomes(Prelude prelude, List<Finding> findings) {

    void goesOn(CatalogEntry sink, String how) {
        findings.add(Finding.done(sink.describe(), how));
    }

    void warn(CatalogEntry sink, String what) {
        findings.add(Finding.warning(sink.describe(), what));
    }

    void pause(CatalogEntry sink, String reason) {
        pause(sink);
        warn(sink, "paused, because " + reason);
    }

    /** The sink takes no more rows and writes nothing. What it has written stays. */
    void stop(CatalogEntry sink, String reason) {
        prelude.pipeline().fail(sink.id(), "the restore stopped it, because " + reason);
        pause(sink);
        warn(sink, "stopped, because " + reason + ". Drop it and create it again");
    }

    /** What no second try can mend stops the sink. Anything else, such as an outage, fails the restore. */
    void attempt(CatalogEntry sink, Runnable step) {
        try {
            step.run();
        } catch (SqlException e) {
            if (e.state() != SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE && e.state() != SqlState.DATA_CORRUPTED) {
                throw new SqlException(e.state(), "could not reconcile " + sink.describe() + ": " + e.getMessage(), e)
                        .withHint("Run the restore again once that is mended, or with --stop-sink " + sink.displayName()
                                + ".");
            }
            stop(sink, e.getMessage());
        }
    }

    private void pause(CatalogEntry sink) {
        Body paused = ((Body.Sink) sink.body()).withPaused(true);
        prelude.advance(Map.of(), prelude.catalog().with(sink.withBody(paused)));
    }
}
