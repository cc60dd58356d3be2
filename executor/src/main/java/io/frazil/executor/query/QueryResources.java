package io.frazil.executor.query;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.Scan;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.KeySelection;
import io.frazil.core.value.Datum;
import io.frazil.executor.exchange.Workers;
import io.frazil.functions.QueryFacts;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What one run of a query is given.
 *
 * @param spillStates gives a new, empty state each time; its owner discards them after the query is closed
 * @param cancellation is run often, and throws to end the query. Workers run it too
 * @param workers share large scans of files
 */
public record QueryResources(
        BufferAllocator allocator,
        MemoryBudget budget,
        List<Datum> parameters,
        long nowMicros,
        QueryFacts facts,
        Scans scans,
        Supplier<ColdState> spillStates,
        Runnable cancellation,
        Workers workers) {
    /** For a query that has only its caller's thread. */
    public QueryResources(
            BufferAllocator allocator,
            MemoryBudget budget,
            List<Datum> parameters,
            long nowMicros,
            QueryFacts facts,
            Scans scans,
            Supplier<ColdState> spillStates,
            Runnable cancellation) {
        this(allocator, budget, parameters, nowMicros, facts, scans, spillStates, cancellation, Workers.ONE);
    }

    /** Reads relations, all as of one moment. */
    @FunctionalInterface
    public interface Scans {
        /**
         * The scan's columns, with positive weights. The query closes the cursor, and may open a scan several times.
         *
         * @param keys the part of the key or index that the scan's seek selects
         */
        BatchCursor open(Scan scan, KeySelection keys);
    }
}
