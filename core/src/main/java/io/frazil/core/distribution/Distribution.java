package io.frazil.core.distribution;

import io.frazil.core.distribution.Route.Delivery;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Places the operators of a view, with as few exchanges as it can.
 *
 * <p>An operator with keys is spread by them. A stateless one stays with its input, unless it is costly and the input
 * has a single owner. Any other has a single owner, and so has the result.
 */
public final class Distribution {
    /**
     * A step, and what is known of its output.
     *
     * @param keys the columns by whose key group the rows already lie with their owners, or none
     */
    private record Placed(Step step, List<Integer> keys, boolean fewRows) {}

    private final boolean parallel;
    private final Predicate<Aggregate> canPreAggregate;
    private final Map<PlanNode, Placed> placed = new HashMap<>();

    private Distribution(boolean parallel, Predicate<Aggregate> canPreAggregate) {
        this.parallel = parallel;
        this.canPreAggregate = canPreAggregate;
    }

    /** The route of the result when there are several workers. */
    public static Route amongWorkers(Plan plan, Predicate<Aggregate> canPreAggregate) {
        Step root = new Distribution(true, canPreAggregate).place(plan.root()).step();
        return new Route(root, root.isSpread() ? Delivery.GATHER : Delivery.DIRECT);
    }

    /** The route of the result when there is one worker, which needs no exchange. */
    public static Route onOneWorker(Plan plan) {
        return new Route(
                new Distribution(false, aggregate -> false).place(plan.root()).step(), Delivery.DIRECT);
    }

    private Placed place(PlanNode node) {
        Placed known = placed.get(node);
        if (known == null) {
            known = place(node, node.inputs().stream().map(this::place).toList());
            placed.put(node, known);
        }
        return known;
    }

    private Placed place(PlanNode node, List<Placed> inputs) {
        boolean fewInputs = !(node instanceof Scan) && inputs.stream().allMatch(Placed::fewRows);
        boolean stateless = Partitioning.isStateless(node);
        boolean spread = parallel
                && (stateless
                        ? inputs.stream().anyMatch(input -> input.step().isSpread())
                                || (!fewInputs && Partitioning.isCostly(node))
                        : !Partitioning.keysOf(node, 0).isEmpty());
        List<Route> routes = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            routes.add(route(node, i, inputs.get(i), spread));
        }
        int stage = routes.stream().mapToInt(Route::arrivalStage).max().orElse(0);
        for (int i = 0; i < routes.size(); i++) {
            if (routes.get(i).delivery() == Delivery.DIRECT && routes.get(i).arrivalStage() < stage) {
                routes.set(i, exchange(node, i, inputs.get(i), spread));
            }
        }
        List<Integer> inputKeys = stateless && !inputs.isEmpty() ? inputs.get(0).keys() : Partitioning.keysOf(node, 0);
        return new Placed(
                new Step(node, List.copyOf(routes), stage, spread),
                spread ? Partitioning.keysAfter(node, inputKeys) : List.of(),
                fewInputs || Partitioning.givesFewRows(node));
    }

    private Route route(PlanNode node, int index, Placed input, boolean spread) {
        boolean inPlace = input.step().isSpread() == spread
                && (!spread || Partitioning.isStateless(node) || input.keys().equals(Partitioning.keysOf(node, index)));
        boolean worthPreAggregating = !spread && preAggregates(node, input);
        return inPlace && !worthPreAggregating
                ? new Route(input.step(), Delivery.DIRECT)
                : exchange(node, index, input, spread);
    }

    private Route exchange(PlanNode node, int index, Placed input, boolean spread) {
        List<Integer> keys = Partitioning.keysOf(node, index);
        Delivery amongAll = keys.isEmpty() ? Delivery.SPLIT : Delivery.BY_KEY;
        return new Route(input.step(), spread ? amongAll : Delivery.GATHER, keys, preAggregates(node, input));
    }

    private boolean preAggregates(PlanNode node, Placed input) {
        return node instanceof Aggregate aggregate && !input.fewRows() && canPreAggregate.test(aggregate);
    }
}
