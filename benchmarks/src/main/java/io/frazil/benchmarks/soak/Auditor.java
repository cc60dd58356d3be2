package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;

/** A reader. Views and sinks must agree within a statement, never go back, and lose nothing in a kill. */
final class Auditor extends SqlClient {
    private static final int READS_PER_HISTORY_READ = 20;

    private final Events events;
    private long counted;
    private long reads;

    Auditor(ServerProcess server, Events events) {
        super(server);
        this.events = events;
    }

    @Override
    Duration work(Statement statement) throws SQLException {
        if (++reads % READS_PER_HISTORY_READ == 0) {
            agree(statement, "(SELECT count(*) FROM history), (SELECT sum(events) FROM standings)");
        } else {
            agree(statement, "(SELECT sum(events) FROM totals), events + (SELECT total FROM books)");
        }
        return Duration.ofMillis(250);
    }

    @Override
    void reconnected(Statement statement) throws SQLException {
        long acknowledged = events.acknowledged();
        work(statement);
        statement.execute("FLUSH");
        work(statement);
        Client.require(counted >= acknowledged, "%d events were acknowledged, but %d counted", acknowledged, counted);
    }

    private void agree(Statement statement, String counts) throws SQLException {
        long[] found = numbers(statement, "SELECT events, " + counts + " FROM progress");
        Client.require(
                Arrays.stream(found).distinct().count() == 1, "events, %s are %s", counts, Arrays.toString(found));
        Client.require(found[0] >= counted, "the count went back from %d to %d", counted, found[0]);
        counted = found[0];
        Client.require(counted <= events.sent(), "%d events were counted, more than were sent", counted);
    }
}
