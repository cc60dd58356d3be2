package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.distribution.Route;
import io.frazil.core.distribution.Route.Delivery;
import io.frazil.core.distribution.Step;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Picks;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.state.ColdState;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import io.frazil.executor.aggregate.AggregateOperator;
import io.frazil.executor.aggregate.PreAggregator;
import io.frazil.executor.exchange.Exchange;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.state.KeyGroups;
import io.frazil.executor.state.StateSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the operators and exchanges of a plan's steps. Its lists have an element for each worker that takes part. */
final class Wiring {
    /** A state's number is its operator's number and then, in this many bits, its place among that operator's. */
    private static final int STATE_BITS = 12;
    /** What a single sender gathers for each worker before they run: about a millisecond of work, which fits a cache. */
    private static final long ROUND_BYTES = 256 << 10;
    /** One of several senders has to wait for its turn when it is full, so it may hold the output of several rounds. */
    private static final long SPREAD_BYTES = 8 * ROUND_BYTES;
    /** No exchange holds much more than this part of the memory budget. */
    private static final int BUDGET_SHARE = 64;

    private final Operators operators;
    private final DataflowResources resources;
    private final int workers;
    private final List<Stage> stages;
    private final Map<Step, List<Outlet>> built = new LinkedHashMap<>();
    private final List<Step> scans = new ArrayList<>();
    private final Map<PlanNode, Meter> meters = new HashMap<>();
    private final StateSizes sizes;
    private int operatorCount;

    /** Adds to {@code stages}, which holds the first, so that its owner can close them whatever happens. */
    Wiring(List<Stage> stages, StateSizes sizes, Operators operators, DataflowResources resources) {
        this.sizes = sizes;
        this.stages = stages;
        this.operators = operators;
        this.resources = resources;
        workers = resources.workers().count();
    }

    List<Dataflow.Input> build(Route result) {
        build(result.source());
        connect(result, result.arrivalStage(), List.of(resources.output()));
        return scans.stream().map(this::inputOf).toList();
    }

    private Dataflow.Input inputOf(Step scan) {
        Outlet scanned = build(scan).get(0);
        List<Dataflow.Shortcut> shortcuts = new ArrayList<>();
        built.forEach((step, outlets) -> {
            if (step.inputs().equals(List.of(new Route(scan, Delivery.DIRECT, List.of(), false)))) {
                BatchConsumer picked = shortcuts.isEmpty() ? scanned.countingFor(outlets.get(0)) : outlets.get(0);
                Picks.of(step.node()).ifPresent(picks -> shortcuts.add(new Dataflow.Shortcut(picks, picked)));
            }
        });
        boolean isComplete = shortcuts.size() == scanned.consumerCount();
        return new Dataflow.Input((Scan) scan.node(), scanned, isComplete ? List.copyOf(shortcuts) : List.of());
    }

    /** After {@link #build}: a state that no operator has. */
    ColdState spareState() {
        return resources.coldStates().apply(operatorCount << STATE_BITS);
    }

    /** After {@link #build}: the meter of each scan and operator. */
    Map<PlanNode, Meter> meters() {
        return meters;
    }

    private List<Outlet> build(Step step) {
        List<Outlet> outlets = built.get(step);
        if (outlets == null) {
            outlets = Stream.generate(Outlet::new)
                    .limit(step.isSpread() ? workers : 1)
                    .toList();
            if (step.node() instanceof Scan scan) {
                scans.add(step);
                meters.put(scan, new Meter(outlets, () -> 0));
            } else {
                step.inputs().forEach(route -> build(route.source()));
                addOperators(step, outlets);
            }
            built.put(step, outlets);
        }
        return outlets;
    }

    private void addOperators(Step step, List<Outlet> outlets) {
        OperatorFactory factory = operators.compile(step.node());
        int firstState = operatorCount++ << STATE_BITS;
        Meter meter = new Meter(outlets, () -> sizes.bytes(firstState, firstState + (1 << STATE_BITS)));
        meters.put(step.node(), meter);
        List<TimedOperator> copies = new ArrayList<>();
        for (int worker = 0; worker < outlets.size(); worker++) {
            Fragment fragment = stage(step.stage()).fragment(worker);
            KeyGroups owned = new KeyGroups(worker, outlets.size());
            Stopwatch stopwatch = meter.newStopwatch();
            OperatorContext context =
                    fragment.context(coldStatesFrom(firstState), owned, stopwatch.excluding(outlets.get(worker)));
            Operator operator = factory.create(context.withStates(sizes.counting(context.states(), firstState)));
            copies.add(new TimedOperator(operator, stopwatch));
            fragment.add(copies.get(worker));
        }
        for (int input = 0; input < step.inputs().size(); input++) {
            Route route = step.inputs().get(input);
            if (route.preAggregated()) {
                connectPreAggregated(route, (Aggregate) step.node(), step.stage(), copies, meter);
            } else {
                connect(route, step.stage(), inputsOf(copies, input));
            }
        }
    }

    private void connect(Route route, int stage, List<BatchConsumer> consumers) {
        List<Outlet> outlets = build(route.source());
        List<BatchConsumer> targets = consumers;
        if (route.delivery() != Delivery.DIRECT) {
            Exchange exchange = exchange(route.delivery(), route.source().node().types(), route.keys());
            targets = link(exchange, route.source().stage(), outlets.size(), stage, consumers);
        }
        for (int worker = 0; worker < outlets.size(); worker++) {
            outlets.get(worker).add(targets.get(worker));
        }
    }

    private void connectPreAggregated(Route route, Aggregate node, int stage, List<TimedOperator> owners, Meter meter) {
        int from = route.sendingStage();
        Exchange rows = exchange(route.delivery(), node.input().types(), route.keys());
        List<BatchConsumer> passed = link(rows, from, workers, stage, inputsOf(owners, 0));
        List<Integer> keys = IntStream.range(0, route.keys().size()).boxed().toList();
        Exchange sums = exchange(route.delivery(), PreAggregator.partialTypes(node), keys);
        List<BatchConsumer> partials = link(sums, from, workers, stage, inputsOf(owners, AggregateOperator.PARTIALS));
        List<TimedOperator> copies = new ArrayList<>();
        for (int worker = 0; worker < workers; worker++) {
            Fragment fragment = stage(from).fragment(worker);
            Stopwatch stopwatch = meter.newStopwatch();
            Operator operator = new PreAggregator(
                    node,
                    operators.registry(),
                    fragment.context(
                            Wiring::noColdState,
                            new KeyGroups(worker, workers),
                            stopwatch.excluding(partials.get(worker))),
                    stopwatch.excluding(passed.get(worker)));
            copies.add(new TimedOperator(operator, stopwatch));
            fragment.add(copies.get(worker));
        }
        Delivery delivery = route.splitsFirst() ? Delivery.SPLIT : Delivery.DIRECT;
        connect(new Route(route.source(), delivery, List.of(), false), from, inputsOf(copies, 0));
    }

    private Exchange exchange(Delivery delivery, List<SqlType> types, List<Integer> keys) {
        return new Exchange(delivery, types, keys, workers, resources.allocator());
    }

    /** Puts an exchange between two stages, and returns where each sender's rows go. */
    private List<BatchConsumer> link(Exchange exchange, int from, int senders, int to, List<BatchConsumer> consumers) {
        Stage sending = stage(from);
        stage(to).receive(exchange, sending);
        for (int worker = 0; worker < consumers.size(); worker++) {
            exchange.addReceiver(
                    stage(to).fragment(worker).environment().workspace().newBatch(exchange.types()),
                    consumers.get(worker));
        }
        long mostBytes = Math.min(
                senders == 1 ? ROUND_BYTES * workers : SPREAD_BYTES,
                resources.budget().limit() / BUDGET_SHARE / senders);
        return IntStream.range(0, senders)
                .mapToObj(worker -> exchange.addSender(mostBytes, () -> sending.makeRoom(worker)))
                .toList();
    }

    private Stage stage(int number) {
        while (stages.size() <= number) {
            stages.add(stages.get(stages.size() - 1).following());
        }
        return stages.get(number);
    }

    private Supplier<ColdState> coldStatesFrom(int firstNumber) {
        AtomicInteger next = new AtomicInteger(firstNumber);
        return () -> resources.coldStates().apply(next.getAndIncrement());
    }

    private static ColdState noColdState() {
        throw new IllegalStateException("pre-aggregation keeps no state");
    }

    private static List<BatchConsumer> inputsOf(List<TimedOperator> copies, int input) {
        return copies.stream().map(copy -> copy.input(input)).toList();
    }
}
