package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Creates a topic, a table, views, an index and a sink, and drops them again, a statement at a time. */
final class Builder extends SqlClient {

    /** A statement, and a query that gives 1 if it has taken effect and 0 if not. */
    private record Change(String statement, String isDone) {}

    private static final Change[] CHANGES = {
        creates("copy", "CREATE TABLE copy AS SELECT * FROM balances"),
        creates("copy_balance", "CREATE INDEX copy_balance ON copy (balance)"),
        creates("rich", """
                CREATE MATERIALIZED VIEW rich AS
                SELECT account, balance, events FROM copy JOIN totals USING (account) WHERE balance > 0"""),
        creates("busy", """
                CREATE MATERIALIZED VIEW busy AS SELECT account % 10 AS branch, count(*) FROM events GROUP BY 1"""),
        creates("alerts", """
                CREATE SINK alerts FROM busy WITH (connector = 'kafka', topic = 'alerts') FORMAT UPSERT ENCODE JSON"""),
        drops("alerts", "DROP TOPIC alerts CASCADE"),
        drops("busy", "DROP MATERIALIZED VIEW busy"),
        drops("copy", "DROP TABLE copy CASCADE")
    };

    private int done;

    Builder(ServerProcess server) {
        super(server);
    }

    int done() {
        return done;
    }

    @Override
    Duration work(Statement statement) throws SQLException {
        statement.execute(change(done).statement());
        done++;
        return Duration.ofSeconds(3);
    }

    @Override
    void reconnected(Statement statement) throws SQLException {
        if (isDone(statement, done)) {
            done++;
        } else if (done > 0) {
            Client.require(
                    isDone(statement, done - 1),
                    "this was lost: %s",
                    change(done - 1).statement());
        }
    }

    private static boolean isDone(Statement statement, int number) throws SQLException {
        return numbers(statement, change(number).isDone())[0] == 1;
    }

    private static Change change(int number) {
        return CHANGES[number % CHANGES.length];
    }

    private static Change creates(String name, String statement) {
        return new Change(statement, "SELECT (to_regclass('%s') IS NOT NULL)::int".formatted(name));
    }

    private static Change drops(String name, String statement) {
        return new Change(statement, "SELECT (to_regclass('%s') IS NULL)::int".formatted(name));
    }
}
