package io.frazil.benchmarks.lake;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs the parts that are named, or all. A number among the arguments scales them down. */
public final class LakeBenchmark {
    private static final Map<String, Part> PARTS =
            new TreeMap<>(Map.of("history", HistoryQueries::measure, "ingest", Ingestion::measure));

    /** A comparison with a peer. */
    @FunctionalInterface
    interface Part {
        Outcome measure(int divisor) throws Exception;
    }

    /** A part's share of the headline. */
    record Outcome(String headline, boolean metTarget) {}

    private LakeBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        List<Part> chosen = new ArrayList<>();
        int divisor = 1;
        for (String argument : arguments) {
            if (PARTS.containsKey(argument)) {
                chosen.add(PARTS.get(argument));
            } else if (argument.matches("[1-9]\\d{0,3}")) {
                divisor = Integer.parseInt(argument);
            } else {
                System.err.println("usage: benchmarks/run lake [" + String.join("] [", PARTS.keySet()) + "] [DIVISOR]");
                System.exit(2);
            }
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (Part part : chosen.isEmpty() ? PARTS.values() : chosen) {
            outcomes.add(part.measure(divisor));
        }
        System.out.println("lake: " + outcomes.stream().map(Outcome::headline).collect(Collectors.joining("; ")));
        System.exit(outcomes.stream().allMatch(Outcome::metTarget) ? 0 : 1);
    }
}
