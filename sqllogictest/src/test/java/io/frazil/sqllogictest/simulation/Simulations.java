package io.frazil.sqllogictest.simulation;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.rocksdb.RocksDB;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs many seeds, several at a time. It is also {@code sqllogictest/simulate}. */
@Command(name = "simulate", mixinStandardHelpOptions = true, description = "Runs the engine under seeded faults.")
public final class Simulations implements Callable<Integer> {
    private static final Path IN_MEMORY = Path.of("/dev/shm");
    private static final int MOST_SECONDS = 120;

    @Option(names = "--seeds", paramLabel = "FIRST[-LAST]", defaultValue = "1-1000", split = "-", arity = "1")
    private long[] range;

    @Option(
            names = "--repeat",
            defaultValue = "1",
            description = "Runs each seed this often, for a failure that needs a race.")
    private int repeats;

    private final AtomicInteger runs = new AtomicInteger();
    private final AtomicInteger faults = new AtomicInteger();

    private Simulations() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Simulations()).execute(arguments));
    }

    /** Runs seeds until one fails, and reports those that did. */
    public static List<String> failuresOf(long[] seeds) throws IOException, InterruptedException {
        return new Simulations().run(seeds, 1, report -> {});
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        long began = System.nanoTime();
        long[] seeds = LongStream.rangeClosed(range[0], range[range.length - 1])
                .flatMap(seed -> LongStream.generate(() -> seed).limit(repeats))
                .toArray();
        List<String> failures = run(seeds, 20, System.out::println);
        System.out.printf(
                "%d of %d runs passed, with %d faults, in %.0f s (%.0f s of CPU time)%n",
                runs.get() - failures.size(),
                seeds.length,
                faults.get(),
                (System.nanoTime() - began) / 1e9,
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3);
        return failures.isEmpty() ? 0 : 1;
    }

    private List<String> run(long[] seeds, int mostFailures, Consumer<String> output)
            throws IOException, InterruptedException {
        // The engine would unpack the library in its folder, and a folder in memory may forbid running it.
        RocksDB.loadLibrary();
        Path parent = Files.isWritable(IN_MEMORY) ? IN_MEMORY : Path.of(System.getProperty("java.io.tmpdir"));
        Path home = Files.createTempDirectory(parent, "frazil-simulation-").toRealPath();
        List<String> failures = new CopyOnWriteArrayList<>();
        // A run spends much of its time waiting for the engine's threads.
        ExecutorService threads =
                Executors.newFixedThreadPool(3 * Runtime.getRuntime().availableProcessors());
        try {
            for (long seed : seeds) {
                threads.execute(() -> {
                    if (failures.size() < mostFailures) {
                        int number = runs.incrementAndGet();
                        failureOf(seed, home.resolve(Integer.toString(number))).ifPresent(report -> {
                            failures.add(report);
                            output.accept(report);
                        });
                        if (number % 500 == 0) {
                            output.accept(number + " runs begun, " + failures.size() + " failed");
                        }
                    }
                });
            }
            threads.shutdown();
            threads.awaitTermination(Long.MAX_VALUE, SECONDS);
        } finally {
            new LocalDisk().delete(home);
        }
        return failures;
    }

    private Optional<String> failureOf(long seed, Path dataFolder) {
        Simulation simulation = new Simulation(seed);
        FutureTask<Integer> run = new FutureTask<>(() -> simulation.run(dataFolder));
        Thread thread = new Thread(run, "seed-" + seed);
        thread.setDaemon(true);
        thread.start();
        Throwable failure;
        try {
            faults.addAndGet(run.get(MOST_SECONDS, SECONDS));
            return Optional.empty();
        } catch (ExecutionException e) {
            failure = e.getCause();
        } catch (TimeoutException | InterruptedException e) {
            failure = new AssertionError("it did not end", e);
            failure.setStackTrace(thread.getStackTrace());
        }
        return Optional.of("seed " + seed + " failed; run it again with sqllogictest/simulate --seeds " + seed + "\n"
                + simulation.trace() + "\n" + Throwables.getStackTraceAsString(failure));
    }
}
