package io.frazil.executor.dataflow;
import io.frazil.executor.eventtime.Watermarks;
import java.util.function.LongSupplier;
import java.util.TreeMap;
import io.frazil.executor.state.StateSizes;
import io.frazil.core.plan.Watermark;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.state.ColdState;
import io.frazil.executor.Operators;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.StateSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Maintains one view. An epoch is {@link #beginEpoch}, any batches to any {@link #inputs} in any order, and {@link
 * #endEpoch}; output and errors may come during any of these calls, and only their sum over the epoch has a meaning.
 *
 * <p>One thread uses it at a time. After a call has thrown, it can only be closed.
 */
public final class Dataflow implements AutoCloseable {
    /** A state's number is its operator's number and then, in this many bits, its place among that operator's. */
    private static final int STATE_BITS = 12;

    /** Where the changes of a scanned relation go, with the scan's columns in the scan's order. */
    public record Input(Scan scan, BatchConsumer consumer) {}

    private final Operators compiler;
    private final DataflowResources resources;
    private final Environment environment;
    private final StateSet states;
private final StateSizes sizes;
private final Map<Integer, LongSupplier> watermarks = new TreeMap<>();
    private final List<Input> inputs = new ArrayList<>();
    /** Each comes after those that feed it. */
    private final List<Operator> operators = new ArrayList<>();

    /** Builds the operators, which continue from whatever the cold states hold. */
    public Dataflow(Plan plan, Operators compiler, DataflowResources resources) {
        this.compiler = compiler;
        this.resources = resources;
        environment = Environment.ofView(new Workspace(resources.allocator()), plan.zone(), resources.errors(), resources.setAside());
        states = new StateSet(resources.budget());
        try {
            build(plan.root(), new HashMap<>()).consumers.add(resources.output());
sizes = new StateSizes(states, resources.coldStates().apply(operators.size() << STATE_BITS));
plan.watermarks().forEach((column, watermark) -> watermarks.put(column, Watermarks.open(watermark, compiler.compiler(), environment)));
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** One for each distinct scan. Several may read the same relation. */
    public List<Input> inputs() {
        return List.copyOf(inputs);
    }

    /** Starts an epoch at a time, in microseconds since 1970, that is not before the last one's. */
    public void beginEpoch(long nowMicros) {
        environment.setNow(nowMicros);
    }

    /**
     * Gives the constant rows and the aggregates of no input. Call it once in the life of a view, inside its first
     * epoch, and never on a dataflow that was rebuilt after that epoch was frozen.
     */
    public void initialize() {
        for (Operator operator : operators) {
            operator.initialize();
            operator.finishWork();
        }
    }

    /**
 * Says what the watermarks of a scanned relation's columns are, for the end of the epoch to act on. A rebuilt dataflow must be told again.
 *
 * @return whether any has changed
 */
public boolean setWatermarks(long relation, Map<Integer, Long> byColumn) {
boolean changed = false;
for (Map.Entry<Integer, Long> each : byColumn.entrySet()) { changed |= environment.setWatermark(new Watermark.Scanned(relation, each.getKey()), each.getValue()); }
return changed;
}

/** Between epochs: the watermark of each column of the result that has one. */
public Map<Integer, Long> watermarks() {
if (watermarks.isEmpty()) { return Map.of(); }
Map<Integer, Long> values = new TreeMap<>();
watermarks.forEach((column, watermark) -> values.put(column, watermark.getAsLong()));
return values;
}

public void endEpoch() {
        for (Operator operator : operators) {
            operator.endEpoch();
            operator.finishWork();
        }
        relieveMemory();
    }

    /** Between epochs: the time by which an epoch is needed even without input, or {@link Long#MAX_VALUE}. */
    public long nextDueTime() {
        return operators.stream().mapToLong(Operator::nextDueTime).min().orElse(Operator.NEVER);
    }

    /** Between epochs: writes every changed entry to its cold state. */
    public void freeze() {
        states.freeze();
sizes.save();
    }

    /** Between epochs: evicts if the budget calls for it. Every epoch ends with this; an idle view needs the call. */
    public void relieveMemory() {
        states.relieve();
    }

    /** The size of the state that is in memory. */
    public long stateBytes() {
        return states.memoryBytes();
    }

    /** About how many bytes all entries of the state take, in memory or not. */
public long totalStateBytes() { return sizes.bytes(); }

/** Frees all memory, and writes nothing. */
    @Override
    public void close() {
        states.close();
        environment.workspace().close();
    }

    private Outlet build(PlanNode node, Map<PlanNode, Outlet> built) {
        Outlet outlet = built.get(node);
        if (outlet == null) {
            outlet = new Outlet();
            if (node instanceof Scan scan) {
                inputs.add(new Input(scan, outlet));
            } else {
                List<Outlet> sources = new ArrayList<>();
                node.inputs().forEach(input -> sources.add(build(input, built)));
                addOperator(node, sources, outlet);
            }
            built.put(node, outlet);
        }
        return outlet;
    }

    private void addOperator(PlanNode node, List<Outlet> sources, Outlet outlet) {
        AtomicInteger nextState = new AtomicInteger(operators.size() << STATE_BITS);
        Supplier<ColdState> coldStates = () -> resources.coldStates().apply(nextState.getAndIncrement());
        Operator operator = compiler.compile(node)
                .create(new OperatorContext(environment, states.factory(coldStates), outlet, resources.cancellation()));
        operators.add(operator);
        for (int i = 0; i < sources.size(); i++) {
            int input = i;
            sources.get(i).consumers.add(changes -> {
                operator.accept(input, changes);
                operator.finishWork();
            });
        }
    }

    

    /** Hands a node's output to each of its consumers. */
    private static final class Outlet implements BatchConsumer {
        final List<BatchConsumer> consumers = new ArrayList<>();

        @Override
        public void accept(Batch batch) {
            if (!batch.isEmpty()) {
                for (BatchConsumer consumer : consumers) {
                    consumer.accept(batch);
                }
            }
        }
    }
}
