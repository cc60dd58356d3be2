package io.frazil.benchmarks.incremental;

import io.frazil.benchmarks.incremental.RunningView.Cost;
import io.frazil.core.plan.Plan;
import io.frazil.executor.Operators;
import io.frazil.executor.query.Query;
import io.frazil.functions.library.Library;
import io.frazil.planner.Planner;
import io.frazil.planner.SampleCatalog;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.parser.SqlParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Prints, for each kind of operator, the cost of one changed row with 100,000 and with 1,000,000 rows of state. It exits
 * with 1 if a view differs from its query, or if a cost more than doubles while the output does not.
 *
 * <p>With arguments, it runs only the scenarios whose names contain one of them.
 */
public final class IncrementalBenchmark {
    private static final int SMALL = 100_000;
    private static final int LARGE = 1_000_000;
    private static final double TARGET_RATIO = 2;
    private static final int WARM_UP_ROWS = 20_000;
    private static final int WARM_UP_ROUNDS = 40;
    private static final int ROUNDS = 11;

    private record Result(String name, Cost small, Cost large, boolean correct) {
        double ratio() {
            return large.nanos() / small.nanos();
        }

        /** Less than a row for each change is no growth that could excuse a cost. */
        boolean outputGrows() {
            return large.emitted() > TARGET_RATIO * Math.max(1, small.emitted());
        }

        boolean missesTarget() {
            return ratio() > TARGET_RATIO && !outputGrows();
        }

        String remark() {
            if (!correct) {
                return "WRONG RESULT";
            }
            if (outputGrows()) {
                return "output grows %.1f times".formatted(large.emitted() / small.emitted());
            }
            return missesTarget() ? "ABOVE TARGET" : "";
        }
    }

    private final Operators operators = new Operators(Library.registry());
    private final Planner planner = new Planner(operators.registry());
    private final List<Result> results = new ArrayList<>();

    private IncrementalBenchmark() {}

    public static void main(String[] arguments) {
        List<Scenario> chosen = Scenario.ALL.stream()
                .filter(scenario ->
                        arguments.length == 0 || Arrays.stream(arguments).anyMatch(scenario.name()::contains))
                .toList();
        if (chosen.isEmpty()) {
            System.err.println("No scenario matches. They are: "
                    + String.join(
                            "; ", Scenario.ALL.stream().map(Scenario::name).toList()));
            System.exit(2);
        }
        IncrementalBenchmark benchmark = new IncrementalBenchmark();
        System.out.printf("%-37s %,12d %,12d %6s%n", "ns of CPU per changed row, with rows:", SMALL, LARGE, "ratio");
        chosen.forEach(benchmark::run);
        System.exit(benchmark.summarize() ? 0 : 1);
    }

    private void run(Scenario scenario) {
        Catalog catalog = new SampleCatalog(List.of(Tables.FACTS, Tables.EVENTS, Tables.DIMENSIONS));
        Plan view = planner.view(SqlParser.parseQuery(scenario.sql()), catalog)
                .body()
                .plan();
        Plan query = planner.query(SqlParser.parseQuery(scenario.sql()), catalog, List.of())
                .body()
                .plan();
        for (boolean oneKey : List.of(false, true)) {
            try (RunningView warmUp = new RunningView(view, operators, new Tables(WARM_UP_ROWS, oneKey))) {
                for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                    warmUp.round(scenario.change());
                }
            }
            Result result = measure(scenario, view, new Query(query, operators), oneKey);
            results.add(result);
            System.out.printf(
                    "%-37s %,12.0f %,12.0f %6.2f  %s%n",
                    result.name(), result.small().nanos(), result.large().nanos(), result.ratio(), result.remark());
        }
    }

    /** The two sizes take turns, so that whatever else the machine does weighs on both alike. */
    private Result measure(Scenario scenario, Plan view, Query query, boolean oneKey) {
        try (RunningView small = new RunningView(view, operators, new Tables(SMALL, oneKey));
                RunningView large = new RunningView(view, operators, new Tables(LARGE, oneKey))) {
            List<Cost> smallCosts = new ArrayList<>();
            List<Cost> largeCosts = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                smallCosts.add(small.round(scenario.change()));
                largeCosts.add(large.round(scenario.change()));
            }
            return new Result(
                    scenario.name() + (oneKey ? ", one key" : ""),
                    median(smallCosts),
                    median(largeCosts),
                    small.agreesWith(query) && large.agreesWith(query));
        }
    }

    /** Prints the headline, and returns whether all is well. */
    private boolean summarize() {
        long wrong = results.stream().filter(result -> !result.correct()).count();
        long missed = results.stream().filter(Result::missesTarget).count();
        Result worst = results.stream()
                .filter(result -> !result.outputGrows())
                .max(Comparator.comparingDouble(Result::ratio))
                .orElse(results.get(0));
        System.out.printf(
                "incremental: ten times the state costs at most %.2f times as much per change (%s);"
                        + " %d of %d cases above the target of %.0f, %d wrong%n",
                worst.ratio(), worst.name(), missed, results.size(), TARGET_RATIO, wrong);
        return wrong == 0 && missed == 0;
    }

    private static Cost median(List<Cost> costs) {
        costs.sort(Comparator.comparingDouble(Cost::nanos));
        return costs.get(costs.size() / 2);
    }
}
