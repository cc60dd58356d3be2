package io.frazil.sqllogictest;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;

/** Takes a script through its steps. */
public final class Runner implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(10);

    private final Target target;
    private final Map<String, Connection> connections = new HashMap<>();
    private String current = "default";

    private Runner(Target target) {
        this.target = target;
    }

    /** Runs a script, and describes each step that did not go as it says. */
    public static List<String> check(Script script, Target target) throws IOException, SQLException {
        List<String> failures = new ArrayList<>();
        run(script, target, (step, outcome) -> {
            if (!outcome.satisfies(step)) {
                failures.add("%s:%d: %s%n%s%n-- expected:%n%s%n-- got:%n%s%n"
                        .formatted(
                                script.file(),
                                step.line(),
                                step.wordsFrom(0),
                                step.sql(),
                                String.join("\n", step.expected()),
                                outcome));
            }
        });
        return failures;
    }

    /** Runs a script, and rewrites its file to expect what happened. */
    static void record(Script script, Target target) throws IOException, SQLException {
        Map<Step, Step> recorded = new HashMap<>();
        run(script, target, (step, outcome) -> recorded.put(step, outcome.recordedIn(step)));
        List<Step> steps = script.steps().stream()
                .map(step -> recorded.getOrDefault(step, step))
                .toList();
        new Script(script.file(), steps).write();
    }

    private static void run(Script script, Target target, BiConsumer<Step, Outcome> observer)
            throws IOException, SQLException {
        try (Runner runner = new Runner(target)) {
            for (Step step : script.steps()) {
                if (step.isSql()) {
                    observer.accept(step, runner.execute(step));
                } else {
                    runner.control(step);
                }
            }
        }
    }

    private Outcome execute(Step step) throws SQLException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            Outcome outcome = Outcome.of(target.translate(step.sql()), step.has("rowsort"), connection());
            if (!step.has("eventually")
                    || outcome.satisfies(step)
                    || Instant.now().isAfter(deadline)) {
                return outcome;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private void control(Step step) throws IOException, SQLException {
        switch (step.keyword()) {
            case "connection" -> current = step.wordsFrom(1);
            case "restart", "crash" -> {
                target.restart(step.keyword().equals("crash"));
                close();
            }
            case "produce" -> target.produce(step.header().get(1), partitionOf(step), step.body());
            case "produce-escaped" ->
                target.produce(
                        step.header().get(1),
                        partitionOf(step),
                        step.body().stream().map(String::translateEscapes).toList());
            case "produce-keyed" ->
                target.produceKeyed(
                        step.header().get(1),
                        partitionOf(step),
                        step.body().stream().map(Target.Sent::parse).toList());
            case "advance" -> target.advance(Duration.parse(step.wordsFrom(1)));
            default -> throw new IllegalArgumentException("line " + step.line() + ": unknown step " + step.keyword());
        }
    }

    private static int partitionOf(Step step) {
        return step.header().size() > 2 ? Integer.parseInt(step.wordsFrom(2)) : 0;
    }

    private Connection connection() throws SQLException {
        Connection connection = connections.get(current);
        if (connection == null) {
            connection = target.connect();
            connections.put(current, connection);
            try (Statement statement = connection.createStatement()) {
                // The driver asks for the zone of the machine that runs it.
                statement.execute("SET TIME ZONE 'UTC'");
            }
        }
        return connection;
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : connections.values()) {
            connection.close();
        }
        connections.clear();
    }
}
