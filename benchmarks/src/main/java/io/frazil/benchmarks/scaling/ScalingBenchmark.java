package io.frazil.benchmarks.scaling;

import io.frazil.benchmarks.ServerProcess;
import io.frazil.benchmarks.scaling.Clicks.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Events per second through each kind of view, with the whole server held to one core and then to two. The topic is
 * loaded beforehand, so that no producer competes for them. The only option is the number of events.
 */
public final class ScalingBenchmark {
    private static final int EVENTS = 4_000_000;
    private static final double LEAST_SPEEDUP = 1.6;

    private record Run(double seconds, double cpuSeconds, String digest) {}

    private ScalingBenchmark() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        int events = arguments.length == 0 ? EVENTS : Integer.parseInt(arguments[0]);
        int[] cores = allowedCores();
        if (cores.length < 2) {
            throw new IllegalStateException("this benchmark needs two cores");
        }
        List<Run> one = runAll(String.valueOf(cores[0]), events);
        List<Run> two = runAll(cores[0] + "," + cores[1], events);
        double logSum = 0;
        double worst = Double.MAX_VALUE;
        for (int i = 0; i < Clicks.VIEWS.size(); i++) {
            double speedup = report(Clicks.VIEWS.get(i), one.get(i), two.get(i), events);
            logSum += Math.log(speedup);
            worst = Math.min(worst, speedup);
        }
        double geomean = Math.exp(logSum / Clicks.VIEWS.size());
        System.out.printf(
                "scaling geomean %.2fx on two cores (target %.1f), worst %.2fx%n", geomean, LEAST_SPEEDUP, worst);
        System.exit(geomean >= LEAST_SPEEDUP ? 0 : 1);
    }

    private static double report(View view, Run one, Run two, int events) {
        if (!one.digest().equals(two.digest())) {
            throw new IllegalStateException(
                    view.name() + " gave " + one.digest() + " on one core, but " + two.digest() + " on two");
        }
        double speedup = one.seconds() / two.seconds();
        System.out.printf(
                "%-12s %,10.0f and %,10.0f events a second, %,10.0f and %,10.0f per CPU-second: %.2fx%n",
                view.name(),
                events / one.seconds(),
                events / two.seconds(),
                events / one.cpuSeconds(),
                events / two.cpuSeconds(),
                speedup);
        return speedup;
    }

    private static List<Run> runAll(String cores, int events) throws IOException, SQLException {
        try (ServerProcess server = new ServerProcess(List.of("taskset", "--cpu-list", cores), "--memory", "2g");
                Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            Clicks.load(server, events);
            List<Run> runs = new ArrayList<>();
            for (View view : Clicks.VIEWS) {
                // The first pass is for the compiler.
                run(view, server, statement);
                runs.add(run(view, server, statement));
            }
            return runs;
        }
    }

    private static Run run(View view, ServerProcess server, Statement statement) throws SQLException {
        statement.execute(Clicks.SOURCE);
        statement.execute("CREATE MATERIALIZED VIEW result AS " + view.query());
        long started = System.nanoTime();
        double cpuBefore = server.cpuSeconds();
        statement.execute("ALTER SOURCE clicks RESUME");
        statement.execute("FLUSH");
        double seconds = (System.nanoTime() - started) / 1e9;
        double cpuSeconds = server.cpuSeconds() - cpuBefore;
        String digest;
        try (ResultSet rows = statement.executeQuery("SELECT count(*), " + view.digest() + " FROM result")) {
            rows.next();
            digest = rows.getString(1) + " rows that come to " + rows.getString(2);
        }
        statement.execute("DROP SOURCE clicks CASCADE");
        return new Run(seconds, cpuSeconds, digest);
    }

    /** From a list such as {@code 0-3,8}. */
    private static int[] allowedCores() throws IOException {
        String label = "Cpus_allowed_list:";
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith(label))
                .flatMap(line ->
                        Arrays.stream(line.substring(label.length()).strip().split(",", -1)))
                .map(range -> range.split("-", -1))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .toArray();
    }
}
