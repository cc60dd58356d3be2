package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import io.frazil.executor.expression.ErrorConsumer;
import java.util.function.IntFunction;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What a dataflow is given by its view.
 *
 * @param coldStates asked once for each state number while the dataflow is built. The numbers are not negative and not
 *     dense, and depend on the plan alone
 * @param setAside hears of the changes that come too late, which are not errors of the view
 * @param cancellation is run in long loops, and throws to abandon the view
 */
public record DataflowResources(
        BufferAllocator allocator,
        MemoryBudget budget,
        IntFunction<ColdState> coldStates,
        BatchConsumer output,
        ErrorConsumer errors, ErrorConsumer setAside,
        Runnable cancellation) {}
