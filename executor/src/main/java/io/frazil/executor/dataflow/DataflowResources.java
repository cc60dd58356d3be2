package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import io.frazil.executor.exchange.Workers;
import io.frazil.executor.expression.ErrorConsumer;
import java.util.function.IntFunction;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What a dataflow is given by its view.
 *
 * @param coldStates asked for each state number while the dataflow is built, once by each worker that owns a part of
 *     it. The numbers are not negative and not dense, and depend on the plan alone
 * @param output is called by one thread at a time, which may be a worker's; so are the next two, never at once with it
 * @param setAside hears of the changes that come too late, which are not errors of the view
 * @param cancellation is run in long loops, by any number of workers at once, and throws to abandon the view
 */
public record DataflowResources(
        BufferAllocator allocator,
        MemoryBudget budget,
        IntFunction<ColdState> coldStates,
        BatchConsumer output,
        ErrorConsumer errors,
        ErrorConsumer setAside,
        Runnable cancellation,
        Workers workers) {}
