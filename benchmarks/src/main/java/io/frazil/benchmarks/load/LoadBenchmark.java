package io.frazil.benchmarks.load;

import io.frazil.benchmarks.ServerProcess;
import io.frazil.sqllogictest.Postgres;
import io.frazil.sqllogictest.Target;
import java.time.Duration;

/** Rows a second by COPY and by single-row INSERT, each as a multiple of PostgreSQL's. The one argument scales it down. */
public final class LoadBenchmark {
    private static final int ROWS = 2_000_000;
    private static final int CLIENTS = 8;
    private static final Duration INSERTING = Duration.ofSeconds(5);

    private record Rates(double copied, double inserted) {}

    private LoadBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        int divisor = arguments.length == 0 ? 1 : Integer.parseInt(arguments[0]);
        OrderFile file = OrderFile.generate(ROWS / divisor);
        Duration inserting = INSERTING.dividedBy(divisor);
        Rates frazil;
        try (ServerProcess server = new ServerProcess("--memory", "1g")) {
            frazil = measure("Frazil", new Loader(server::connect), file, inserting);
            System.out.printf("Frazil used %.1f CPU-seconds in all%n", server.cpuSeconds());
        }
        Rates postgres;
        try (Postgres server = new Postgres("-c shared_buffers=256MB -c max_wal_size=4GB");
                Target database = server.newDatabase()) {
            postgres = measure("PostgreSQL", new Loader(database::connect), file, inserting);
        }
        double copy = frazil.copied / postgres.copied;
        double insert = frazil.inserted / postgres.inserted;
        System.out.printf("load: COPY %.2fx PostgreSQL, INSERT %.2fx PostgreSQL (target 1.00 each)%n", copy, insert);
        System.exit(copy >= 1 && insert >= 1 ? 0 : 1);
    }

    /** Each load runs twice, and the second counts. */
    private static Rates measure(String server, Loader loader, OrderFile file, Duration inserting) throws Exception {
        double coldCopied = loader.copy(file);
        double copied = loader.copy(file);
        System.out.printf(
                "%s: COPY of %,d rows, %,.0f a second (%,.0f the first time)%n",
                server, file.rows(), copied, coldCopied);
        double coldInserted = loader.insert(CLIENTS, inserting);
        double inserted = loader.insert(CLIENTS, inserting);
        System.out.printf(
                "%s: %d clients, %,.0f INSERTs a second (%,.0f the first time)%n",
                server, CLIENTS, inserted, coldInserted);
        return new Rates(copied, inserted);
    }
}
