package io.frazil.benchmarks.largestate;

import io.frazil.benchmarks.nexmark.Contestant.Watermarks;
import io.frazil.benchmarks.nexmark.Broker;
import io.frazil.benchmarks.nexmark.Contestant;
import io.frazil.benchmarks.nexmark.Flink;
import io.frazil.benchmarks.nexmark.Frazil;
import io.frazil.benchmarks.nexmark.Measurement;
import io.frazil.benchmarks.nexmark.Rows;
import io.frazil.benchmarks.nexmark.Scores;
import io.frazil.benchmarks.nexmark.Topic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Speed, resident memory and results when the state is ten times the memory, in Frazil and in Flink on RocksDB. */
@Command(name = "benchmarks/run large-state", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class LargeStateBenchmark implements Callable<Integer> {
    private static final double LEAST_RATIO = 1.5;
    /** What Frazil's process may hold beyond a quarter more than its budget: code, threads, buffers and garbage. */
    private static final long JVM_MEGABYTES = 512;
    /** Flink's heap. With its own code, threads and buffers, that is more than Frazil's allowance. */
    private static final long FLINK_HEAP_MEGABYTES = 384;

    @Option(names = "--events", description = "Events in each timed run. A tenth as many warm it up.")
    private int events = 4_000_000;

    @Option(names = "--memory", paramLabel = "MEGABYTES", description = "The memory for state.")
    private long megabytes = 64;

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "The queries to run.")
    private List<String> queries = List.of("q4", "q9", "q20");

    private LargeStateBenchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LargeStateBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, ExecutionException, InterruptedException {
        long stateMegabytes = megabytes + megabytes / 4;
        long limitMegabytes = stateMegabytes + JVM_MEGABYTES;
        try (Broker broker = new Broker();
                Contestant frazil = new Frazil(Watermarks.OMITTED, "--memory", megabytes + "m");
                Contestant flink = Flink.withRocksDb(Watermarks.OMITTED, stateMegabytes, FLINK_HEAP_MEGABYTES)) {
            Map<String, Rows> expected = ExpectedResults.over(events);
            Topic warmUp = broker.load("warm-up", events / 10);
            Topic timed = broker.load("timed", events);
            System.out.printf("%,d events, --memory %dm, resident limit %d MB%n", events, megabytes, limitMegabytes);
            Scores scores = new Scores();
            for (String query : queries) {
                try {
                    Rows wanted = Objects.requireNonNull(expected.get(query), "the queries are q4, q9 and q20");
                    Measurement ours = frazil.measure(query, warmUp, timed);
                    Measurement theirs = flink.measure(query, warmUp, timed);
                    Rows rows = frazil.result(query, timed);
                    boolean isRight = rows.isSameAs(wanted);
                    boolean fits = ours.peakBytes() >> 20 <= limitMegabytes;
                    String finding = (isRight ? "the right " : "WRONG: ") + rows.count() + " rows";
                    scores.add(query, ours, theirs, finding + (fits ? "" : ", OVER THE LIMIT"), isRight && fits);
                } catch (IOException e) {
                    scores.fail(query, e);
                }
            }
            return scores.conclude(LEAST_RATIO, LEAST_RATIO) ? 0 : 1;
        }
    }
}
