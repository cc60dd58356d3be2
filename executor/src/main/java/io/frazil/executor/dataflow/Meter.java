package io.frazil.executor.dataflow;

import io.frazil.core.plan.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Knows where the workers' copies of one step count their rows, time and state. */
final class Meter {
    private final List<Outlet> outlets;
    private final LongSupplier stateBytes;
    private final List<Stopwatch> stopwatches = new ArrayList<>();

    Meter(List<Outlet> outlets, LongSupplier stateBytes) {
        this.outlets = outlets;
        this.stateBytes = stateBytes;
    }

    Stopwatch newStopwatch() {
        Stopwatch stopwatch = new Stopwatch();
        stopwatches.add(stopwatch);
        return stopwatch;
    }

    /** Only between epochs. */
    Measure read() {
        return new Measure(
                outlets.stream().mapToLong(Outlet::rows).sum(),
                stopwatches.stream().mapToLong(Stopwatch::nanos).sum(),
                stateBytes.getAsLong());
    }
}
