package io.frazil.benchmarks.nexmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Prints each query's line as it ends, and sums them up. */
public final class Scores {
    private final List<Score> scores = new ArrayList<>();
    private final List<String> failed = new ArrayList<>();

    record Score(String query, Measurement frazil, Measurement flink) {
        double ratio() {
            return frazil.perCpuSecond() / flink.perCpuSecond();
        }
    }

    public Scores() {
        System.out.printf("%-5s %-29s   %s%n", "", "Frazil, events", "Flink, events");
        System.out.printf("%-5s %s   %2$s   %6s  result%n", "", Measurement.HEADING, "ratio");
    }

    /** Adds a query, with what was found about its result and whether that {@code isRight}. */
    public void add(String query, Measurement frazil, Measurement flink, String finding, boolean isRight) {
        Score score = new Score(query, frazil, flink);
        scores.add(score);
        System.out.printf(Locale.ROOT, "%-5s %s   %s   %5.2fx  %s%n", query, frazil, flink, score.ratio(), finding);
        if (!isRight) {
            failed.add(query);
        }
    }

    public void fail(String query, Exception cause) {
        System.out.printf("%-5s FAILED: %s%n", query, cause.getMessage());
        failed.add(query);
    }

    List<Score> all() {
        return List.copyOf(scores);
    }

    /** Prints the headline, and returns whether every query was right and the ratios reach their targets. */
    public boolean conclude(double leastMean, double leastRatio) {
        if (!failed.isEmpty()) {
            System.out.println("failed: " + String.join(", ", failed));
        }
        if (scores.isEmpty()) {
            return false;
        }
        double mean = Math.exp(
                scores.stream().mapToDouble(score -> Math.log(score.ratio())).sum() / scores.size());
        Score worst = Collections.min(scores, Comparator.comparingDouble(Score::ratio));
        System.out.printf(Locale.ROOT, "geomean %.2fx flink, worst %s %.2fx%n", mean, worst.query(), worst.ratio());
        return failed.isEmpty() && mean >= leastMean && worst.ratio() >= leastRatio;
    }
}
