package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;

/** Moves money between rows of a table, a transaction at a time, and keeps the same books itself. */
final class Teller extends SqlClient {
    private static final int ACCOUNTS = 100;
    private static final int KEPT_TRANSFERS = 200;

    private final long[] balances = new long[ACCOUNTS];
    private long done;

    Teller(ServerProcess server) throws SQLException {
        super(server);
        server.execute("""
                CREATE TABLE balances (account int PRIMARY KEY, balance bigint NOT NULL);
                CREATE TABLE transfers (number bigint PRIMARY KEY, payer int, payee int);
                INSERT INTO balances SELECT account, 0 FROM generate_series(0, %d) AS account;
                CREATE MATERIALIZED VIEW books AS SELECT sum(balance) AS total FROM balances
                """.formatted(ACCOUNTS - 1));
    }

    long done() {
        return done;
    }

    @Override
    Duration work(Statement statement) throws SQLException {
        long number = done + 1;
        statement.execute("""
                BEGIN;
                UPDATE balances SET balance = balance - %1$d WHERE account = %2$d;
                UPDATE balances SET balance = balance + %1$d WHERE account = %3$d;
                INSERT INTO transfers VALUES (%1$d, %2$d, %3$d);
                DELETE FROM transfers WHERE number = %4$d;
                COMMIT""".formatted(number, payer(number), payee(number), number - KEPT_TRANSFERS));
        book();
        return Duration.ofMillis(200);
    }

    @Override
    void reconnected(Statement statement) throws SQLException {
        long stored = numbers(statement, "SELECT max(number) FROM transfers")[0];
        if (stored == done + 1) {
            book();
        }
        Client.require(stored == done, "%d transfers were acknowledged, but the table ends at %d", done, stored);
        long[] found = new long[ACCOUNTS];
        try (ResultSet rows = statement.executeQuery("SELECT account, balance FROM balances")) {
            while (rows.next()) {
                found[rows.getInt(1)] = rows.getLong(2);
            }
        }
        Client.require(Arrays.equals(found, balances), "the balances are not those after transfer %d", done);
    }

    private void book() {
        done++;
        balances[payer(done)] -= done;
        balances[payee(done)] += done;
    }

    private static int payer(long number) {
        return (int) (number % ACCOUNTS);
    }

    private static int payee(long number) {
        return (int) (number * 37 % (ACCOUNTS - 3));
    }
}
