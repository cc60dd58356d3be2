package io.frazil.benchmarks.nexmark;

import io.frazil.benchmarks.nexmark.Contestant.Watermarks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Events per CPU-second for each Nexmark query, in Frazil with its default settings and in Flink with heap state. */
@Command(name = "benchmarks/run nexmark", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class NexmarkBenchmark implements Callable<Integer> {
    private static final double LEAST_MEAN = 3;
    private static final double LEAST_RATIO = 1.5;
    private static final int COMPARED_EVENTS = 100_000;
    /** Its windows follow the clock, so no two runs have the same result. */
    private static final String UNREPEATABLE = "q12";

    @Option(names = "--events", description = "Events in each timed run. A tenth as many warm it up.")
    private int events = 5_000_000;

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "The queries to run.")
    private List<String> queries = IntStream.rangeClosed(0, 22)
            .filter(number -> number != 6)
            .mapToObj(number -> "q" + number)
            .toList();

    @Option(names = "--without-flink", description = "Time Frazil alone, to profile it.")
    private boolean withoutFlink;

    @Option(names = "--chart", paramLabel = "FILE", description = "Where to write the chart.")
    private Path chart = Path.of("nexmark.svg");

    private record Topics(Topic compared, Topic warmUp, Topic timed) {}

    private NexmarkBenchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new NexmarkBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, ExecutionException, InterruptedException {
        try (Broker broker = new Broker();
                Contestant frazil = new Frazil(Watermarks.DECLARED)) {
            Topics topics = new Topics(
                    broker.load("compared", Math.min(events, COMPARED_EVENTS)),
                    broker.load("warm-up", events / 10),
                    broker.load("timed", events));
            // A new JVM needs more warming than a new query does.
            frazil.measure("q0", topics.timed());
            if (withoutFlink) {
                return timeAlone(frazil, topics) ? 0 : 1;
            }
            try (Contestant flink = Flink.withHeapState(Watermarks.DECLARED)) {
                flink.measure("q0", topics.timed());
                return compete(frazil, flink, topics) ? 0 : 1;
            }
        }
    }

    private boolean timeAlone(Contestant frazil, Topics topics) {
        boolean allRan = true;
        System.out.printf("%-5s %s%n", "", Measurement.HEADING);
        for (String query : queries) {
            try {
                System.out.printf("%-5s %s%n", query, time(frazil, query, topics));
            } catch (IOException e) {
                System.out.printf("%-5s FAILED: %s%n", query, e.getMessage());
                allRan = false;
            }
        }
        return allRan;
    }

    private boolean compete(Contestant frazil, Contestant flink, Topics topics) throws IOException {
        Scores scores = new Scores();
        for (String query : queries) {
            try {
                Rows ours = frazil.result(query, topics.compared());
                Rows theirs = flink.result(query, topics.compared());
                boolean isRight = ours.isSameAs(theirs) || query.equals(UNREPEATABLE);
                String finding = isRight
                        ? "the same " + ours.count() + " rows"
                        : "DIFFERENT: " + ours.count() + " rows and " + theirs.count();
                scores.add(
                        query,
                        time(frazil, query, topics),
                        time(flink, query, topics),
                        query.equals(UNREPEATABLE) ? "not compared: it depends on the clock" : finding,
                        isRight);
            } catch (IOException e) {
                scores.fail(query, e);
            }
        }
        Files.writeString(chart, Chart.of(scores.all()));
        System.out.println("chart: " + chart);
        return scores.conclude(LEAST_MEAN, LEAST_RATIO);
    }

    private static Measurement time(Contestant contestant, String query, Topics topics) throws IOException {
        return contestant.measure(query, topics.warmUp(), topics.timed());
    }
}
