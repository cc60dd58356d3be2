package io.frazil.benchmarks.serving;

import io.frazil.benchmarks.Sales;
import io.frazil.benchmarks.ServerProcess;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** A client that reads random customers' totals on a fixed schedule, and checks each answer. */
final class Reader implements AutoCloseable {
    private final Connection connection;
    private final PreparedStatement read;
    private final SplittableRandom random;
    private final int customers;

    Reader(ServerProcess server, int customers, long seed) throws SQLException {
        this.customers = customers;
        connection = server.connect();
        read = connection.prepareStatement("SELECT sales, total FROM totals WHERE customer = ?");
        random = new SplittableRandom(seed);
    }

    /** Times each read from when it was due, so that a stall counts against every read that it holds up. */
    long[] run(int reads, long firstDueNanos, long periodNanos) throws SQLException {
        long[] latencies = new long[reads];
        for (int number = 0; number < reads; number++) {
            long due = firstDueNanos + number * periodNanos;
            for (long early = due - System.nanoTime(); early > 0; early = due - System.nanoTime()) {
                LockSupport.parkNanos(early);
            }
            read(random.nextInt(customers));
            latencies[number] = System.nanoTime() - due;
        }
        return latencies;
    }

    private void read(int customer) throws SQLException {
        read.setInt(1, customer);
        try (ResultSet row = read.executeQuery()) {
            if (!row.next() || row.getLong(2) != row.getLong(1) * Sales.priceFor(customer)) {
                throw new IllegalStateException("customer " + customer + " has no row, or a wrong one");
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
