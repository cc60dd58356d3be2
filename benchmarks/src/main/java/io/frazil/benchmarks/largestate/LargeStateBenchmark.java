package io.frazil.benchmarks.largestate;

import static java.util.Objects.requireNonNull;

import io.frazil.benchmarks.nexmark.Broker;
import io.frazil.benchmarks.nexmark.Contestant;
import io.frazil.benchmarks.nexmark.Contestant.Watermarks;
import io.frazil.benchmarks.nexmark.Flink;
import io.frazil.benchmarks.nexmark.Frazil;
import io.frazil.benchmarks.nexmark.Measurement;
import io.frazil.benchmarks.nexmark.Rows;
import io.frazil.benchmarks.nexmark.Scores;
import io.frazil.benchmarks.nexmark.Topic;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Speed, resident memory and results when the state is ten times the memory, in Frazil and in Flink on RocksDB. */
@Command(name = "benchmarks/run large-state", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class LargeStateBenchmark implements Callable<Integer> {
    private static final double LEAST_RATIO = 1.5;
    /** What Frazil's process may hold beyond a quarter more than its budget: code, threads, buffers and garbage. */
    private static final long JVM_MEGABYTES = 768;
    /** Flink gets that allowance too. Its RocksDB thrashes in a few megabytes, so this much of it goes there. */
    private static final long FLINK_EXTRA_STATE_MEGABYTES = 256;

    private static final long FLINK_HEAP_MEGABYTES = 384;

    private static final int WARM_UP_EVENTS = 300_000;
    /** A little under what an event adds to each query's state. The size that the state reached is checked. */
    private static final Map<String, Integer> STATE_BYTES_PER_EVENT = Map.of("q4", 31, "q9", 150, "q20", 150);

    @Option(names = "--memory", paramLabel = "MEGABYTES", description = "The memory for state.")
    private long megabytes = 32;

    @Option(names = "--times", description = "How many times that memory the state grows to.")
    private double times = 10;

    @Option(names = "--queries", split = ",", paramLabel = "NAME", description = "The queries to run.")
    private List<String> queries = List.of("q4", "q9", "q20");

    private LargeStateBenchmark() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LargeStateBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, ExecutionException, InterruptedException {
        if (!STATE_BYTES_PER_EVENT.keySet().containsAll(queries)) {
            throw new IllegalArgumentException("the queries are q4, q9 and q20");
        }
        try (Broker broker = new Broker();
                Frazil frazil = new Frazil(Watermarks.OMITTED, "--memory", megabytes + "m");
                Contestant flink = Flink.withRocksDb(
                        Watermarks.OMITTED, stateMegabytes() + FLINK_EXTRA_STATE_MEGABYTES, FLINK_HEAP_MEGABYTES)) {
            Topic warmUp = broker.load("warm-up", WARM_UP_EVENTS);
            Map<Integer, Topic> topics = new HashMap<>();
            System.out.printf("--memory %dm, resident limit %d MB%n", megabytes, limitMegabytes());
            Scores scores = new Scores();
            for (String query : queries) {
                int events = (int) (times * (megabytes << 20) / requireNonNull(STATE_BYTES_PER_EVENT.get(query)));
                if (!topics.containsKey(events)) {
                    topics.put(events, broker.load(query, events));
                }
                try {
                    compete(query, warmUp, requireNonNull(topics.get(events)), frazil, flink, scores);
                } catch (IOException e) {
                    scores.fail(query, e);
                }
            }
            return scores.conclude(LEAST_RATIO, LEAST_RATIO) ? 0 : 1;
        }
    }

    private void compete(String query, Topic warmUp, Topic timed, Frazil frazil, Contestant flink, Scores scores)
            throws IOException {
        Measurement ours = frazil.measure(query, warmUp, timed);
        long stateMegabytes = frazil.stateBytes() >> 20;
        Measurement theirs = flink.measure(query, warmUp, timed);
        CompletableFuture<Rows> expected =
                CompletableFuture.supplyAsync(() -> ExpectedResults.of(query, timed.events()));
        Rows rows = frazil.result(query, timed);
        boolean isRight = rows.isSameAs(expected.join());
        boolean fits = (ours.peakBytes() >> 20) <= limitMegabytes();
        boolean isLarge = stateMegabytes >= (long) (times * megabytes);
        String finding = String.format(
                Locale.ROOT,
                "%s %,d rows, from %,d events and %d MB of state%s%s",
                isRight ? "the right" : "WRONG:",
                rows.count(),
                timed.events(),
                stateMegabytes,
                isLarge ? "" : ", WHICH IS TOO LITTLE",
                fits ? "" : ", OVER THE LIMIT");
        scores.add(query, ours, theirs, finding, isRight && isLarge && fits);
    }

    private long stateMegabytes() {
        return megabytes + megabytes / 4;
    }

    private long limitMegabytes() {
        return stateMegabytes() + JVM_MEGABYTES;
    }
}
