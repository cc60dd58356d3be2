package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import io.frazil.core.thread.Daemons;
import io.frazil.sqllogictest.FreePorts;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs all the clients for {@code --minutes}, by default 20. Three times over, the server is killed at random for a
 * while, and then left alone for a quarter of the run, so that what it leaks can show.
 */
public final class SoakBenchmark {
    private static final int ROUNDS = 3;
    private static final int READINGS_PER_LIFE = 20;
    private static final int MOST_SHORT_LIFE_MILLIS = 20_000;
    private static final int MEMORY_MEGABYTES = 256;
    private static final int HEAP_MEGABYTES = MEMORY_MEGABYTES + 512;

    /** A heap that is all resident lets the rest be measured, and the quick compiler settles in seconds. */
    private static final String JAVA_OPTIONS =
            "FRAZIL_JAVA_OPTS=-Xms" + HEAP_MEGABYTES + "m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1";

    private final ServerProcess server;
    private final Events events;
    private final Teller teller;
    private final Builder builder;
    private final List<Client> clients;
    private final Gauges gauges;
    private final Random random = new Random();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final Instant start = Instant.now();
    private int kills;

    private SoakBenchmark(ServerProcess server) throws SQLException {
        this.server = server;
        events = new Events(server);
        teller = new Teller(server);
        builder = new Builder(server);
        clients = List.of(events, new GroupMember(server, events), teller, builder, new Auditor(server, events));
        gauges = new Gauges(server.folder());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String options = String.join("=", arguments);
        if (!options.matches("(--minutes=[1-9][0-9]{0,4})?")) {
            System.err.println("usage: benchmarks/run soak [--minutes N]");
            System.exit(2);
        }
        Duration length = Duration.ofMinutes(options.isEmpty() ? 20 : Long.parseLong(options.replaceAll("\\D", "")));
        String headline;
        boolean passed = false;
        try (ServerProcess server = new ServerProcess(
                List.of("env", JAVA_OPTIONS),
                "--memory",
                MEMORY_MEGABYTES + "m",
                "--pg-port",
                Integer.toString(FreePorts.next()),
                "--kafka-port",
                Integer.toString(FreePorts.next()))) {
            SoakBenchmark soak = new SoakBenchmark(server);
            soak.run(length);
            headline = soak.headline();
            passed = soak.gauges.areFlat();
        } catch (ExecutionException | SQLException | IOException | RuntimeException e) {
            e.printStackTrace(System.err);
            headline = "soak: FAILED: " + e.getMessage();
        }
        System.out.println(headline);
        System.exit(passed ? 0 : 1);
    }

    private void run(Duration length) throws IOException, SQLException, ExecutionException, InterruptedException {
        List<Thread> threads = clients.stream().map(this::startThread).toList();
        Duration longLife = length.dividedBy(ROUNDS + 1);
        try {
            for (int round = 1; round <= ROUNDS; round++) {
                Instant calm =
                        start.plus(length.multipliedBy(round).dividedBy(ROUNDS)).minus(longLife);
                do {
                    pass(Duration.ofMillis(random.nextInt(MOST_SHORT_LIFE_MILLIS)));
                    restart();
                } while (Instant.now().isBefore(calm));
                watch(longLife);
            }
            restart();
        } finally {
            stop.countDown();
        }
        for (Thread thread : threads) {
            thread.join(TimeUnit.MINUTES.toMillis(2));
            Client.require(!thread.isAlive(), "%s hangs", thread.getName());
        }
        pass(Duration.ZERO);
        for (Client client : clients) {
            try (client) {
                client.finish();
            }
        }
    }

    private void watch(Duration life) throws IOException, ExecutionException, InterruptedException {
        gauges.beginLongLife();
        Instant born = Instant.now();
        for (int reading = 1; reading <= READINGS_PER_LIFE; reading++) {
            pass(Duration.between(
                    Instant.now(), born.plus(life.multipliedBy(reading).dividedBy(READINGS_PER_LIFE))));
            report(gauges.read(server.handle(), HEAP_MEGABYTES, events.sent()));
        }
    }

    private void restart() throws IOException {
        Client.require(server.handle().isAlive(), "the server ended by itself");
        report("kill -9 after %.0f CPU-seconds".formatted(server.cpuSeconds()));
        server.kill();
        kills++;
        server.start();
    }

    /** Lets the time pass, unless a client fails. */
    private void pass(Duration time) throws ExecutionException, InterruptedException {
        try {
            failure.get(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException expected) {
            // No client has failed.
        }
    }

    private Thread startThread(Client client) {
        Runnable steps = () -> {
            try {
                Duration rest;
                do {
                    rest = client.step();
                } while (!stop.await(rest.toMillis(), TimeUnit.MILLISECONDS));
            } catch (SQLException | InterruptedException | RuntimeException e) {
                failure.completeExceptionally(e);
            }
        };
        return Daemons.start(client.getClass().getSimpleName(), steps);
    }

    private void report(String news) {
        Duration passed = Duration.between(start, Instant.now());
        System.out.printf("%d:%02d %s%n", passed.toMinutes(), passed.toSecondsPart(), news);
    }

    private String headline() {
        return "soak: %d minutes, %d kills, %,d events, %,d transactions, %d DDL statements, none lost or doubled; %s: %s"
                .formatted(
                        Duration.between(start, Instant.now()).toMinutes(),
                        kills,
                        events.sent(),
                        teller.done(),
                        builder.done(),
                        gauges.areFlat() ? "flat" : "NOT FLAT",
                        String.join(", ", gauges.summary()));
    }
}
