package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.distribution.Distribution;
import io.frazil.core.distribution.Route;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.Picks;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Watermark;
import io.frazil.core.state.ColdState;
import io.frazil.executor.Operators;
import io.frazil.executor.eventtime.Watermarks;
import io.frazil.executor.exchange.Workers;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.state.StateSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Maintains one view. An epoch is {@link #beginEpoch}, any batches to any {@link #inputs} in any order, and {@link
 * #endEpoch}; output and errors may come during any of these calls, and only their sum over the epoch has a meaning.
 *
 * <p>One thread uses it at a time, and its workers are idle whenever a call returns. After a call has thrown, it can
 * only be closed.
 */
public final class Dataflow implements AutoCloseable {
    private static final long UNKNOWN = Long.MIN_VALUE;

    /**
     * Where the changes of a scanned relation go, with the scan's columns in the scan's order.
     *
     * @param shortcuts if there are any, the changes may go to all of these instead
     */
    public record Input(Scan scan, BatchConsumer consumer, List<Shortcut> shortcuts) {}

    /** Takes some {@link Picks} of a scanned relation, which then need not be taken out of its structs. */
    public record Shortcut(List<Integer> picks, BatchConsumer consumer) {}

    private final DataflowResources resources;
    private final List<Stage> stages = new ArrayList<>();
    private final List<Fragment> fragments = new ArrayList<>();
    private final List<Input> inputs;
    private final Map<PlanNode, Meter> meters;
    private final StateSizes sizes = new StateSizes();
    private final ColdState storedSizes;
    private final Map<Integer, LongSupplier> watermarks = new TreeMap<>();
    private long rowsSinceFreeze;
    /** Like {@link #stateBytes}, this is asked in every epoch, also of idle views, so it is kept. */
    private long nextDueTime = UNKNOWN;

    private long stateBytes;

    /** Builds the operators, which continue from whatever the cold states hold, however many workers wrote them. */
    public Dataflow(Plan plan, Operators operators, DataflowResources resources) {
        this.resources = resources;
        Route result = resources.workers().count() == 1
                ? Distribution.onOneWorker(plan)
                : Distribution.amongWorkers(plan, operators.registry()::canPreAggregate);
        stages.add(new Stage(plan.zone(), resources));
        Environment environment = stages.get(0).fragment(0).environment();
        try {
            Wiring wiring = new Wiring(stages, sizes, operators, resources);
            inputs = wiring.build(result);
            meters = wiring.meters();
            stages.forEach(stage -> fragments.addAll(stage.fragments()));
            storedSizes = wiring.spareState();
            sizes.load(storedSizes);
            stateBytes = sizes.bytes();
            plan.watermarks()
                    .forEach((column, watermark) ->
                            watermarks.put(column, Watermarks.open(watermark, operators.compiler(), environment)));
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** One for each distinct scan. Several may read the same relation. */
    public List<Input> inputs() {
        return inputs;
    }

    /**
     * Starts an epoch at a time, in microseconds since 1970, that is not before the last one's. After a rebuild it must be
     * later, because it makes some stored keys unique.
     */
    public void beginEpoch(long nowMicros) {
        fragments.forEach(fragment -> fragment.environment().setNow(nowMicros));
    }

    /**
     * Gives the constant rows and the aggregates of no input. Call it once in the life of a view, inside its first
     * epoch, and never on a dataflow that was rebuilt after that epoch was frozen.
     */
    public void initialize() {
        stages.forEach(stage -> stage.finish(Fragment::initialize));
    }

    /**
     * Says what the watermarks of a scanned relation's columns are, for the end of the epoch to act on. A rebuilt dataflow must be told again.
     *
     * @return whether any has changed
     */
    public boolean setWatermarks(long relation, Map<Integer, Long> byColumn) {
        boolean changed = false;
        for (Map.Entry<Integer, Long> each : byColumn.entrySet()) {
            Watermark.Scanned column = new Watermark.Scanned(relation, each.getKey());
            for (Fragment fragment : fragments) {
                changed |= fragment.environment().setWatermark(column, each.getValue());
            }
        }
        return changed;
    }

    /** Between epochs: the watermark of each column of the result that has one. */
    public Map<Integer, Long> watermarks() {
        if (watermarks.isEmpty()) {
            return Map.of();
        }
        Map<Integer, Long> values = new TreeMap<>();
        watermarks.forEach((column, watermark) -> values.put(column, watermark.getAsLong()));
        return values;
    }

    public void endEpoch() {
        for (Stage stage : stages) {
            rowsSinceFreeze += stage.finish(Fragment::endEpoch);
        }
        relieveMemory();
        stateBytes = sizes.bytes();
        nextDueTime = UNKNOWN;
    }

    /** Between epochs: the time by which an epoch is needed even without input, or {@link Long#MAX_VALUE}. */
    public long nextDueTime() {
        if (nextDueTime == UNKNOWN) {
            nextDueTime =
                    fragments.stream().mapToLong(Fragment::nextDueTime).min().orElse(Operator.NEVER);
        }
        return nextDueTime;
    }

    /** Between epochs: writes every changed entry to its cold state. */
    public void freeze() {
        Workers workers = resources.workers();
        if (rowsSinceFreeze >= workers.leastRows()) {
            workers.run((worker, awaitTurn) -> stages.stream()
                    .filter(stage -> worker < stage.fragments().size())
                    .forEach(stage -> stage.fragment(worker).states().freeze()));
        } else {
            fragments.forEach(fragment -> fragment.states().freeze());
        }
        rowsSinceFreeze = 0;
        sizes.save(storedSizes);
        stateBytes = sizes.bytes();
    }

    /** Between epochs: does part of the work of the next {@link #freeze}, up to {@code most} entries. Returns how many. */
    public int writeSomeChanges(int most) {
        int written = 0;
        for (int i = 0; i < fragments.size() && written < most; i++) {
            written += fragments.get(i).states().writeSomeChanges(most - written);
        }
        return written;
    }

    /** Between epochs: evicts if the budget calls for it. Every epoch ends with this; an idle view needs the call. */
    public void relieveMemory() {
        if (resources.budget().isExceeded()) {
            stages.forEach(Stage::releaseBuffers);
            fragments.forEach(fragment -> fragment.states().relieve());
        }
    }

    /** Between epochs: about how many bytes all entries of the state take, in memory or not. */
    public long totalStateBytes() {
        return stateBytes;
    }

    /** Between epochs: the changes that each operator has given and its time, since this was built, and its state now. */
    public Map<PlanNode, Measure> measures() {
        Map<PlanNode, Measure> measures = new HashMap<>();
        meters.forEach((node, meter) -> measures.put(node, meter.read()));
        return measures;
    }

    /** Frees all memory, and writes nothing. */
    @Override
    public void close() {
        stages.forEach(Stage::close);
    }
}
