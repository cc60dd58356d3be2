package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.log.LocalDisk;
import io.frazil.sqllogictest.Target.Sent;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The reference: a PostgreSQL of its own on loopback, in UTC, ordering text by code point. It needs {@code pg_config}. */
public final class Postgres implements AutoCloseable {
    private static final String UNPRIVILEGED = "nobody";

    private final Path home = Files.createTempDirectory("frazil-postgres-");
    private final boolean isRoot = System.getProperty("user.name").equals("root");
    private final Path programs = Path.of(run(List.of("pg_config", "--bindir")).strip());
    private final int port = FreePorts.next();
    private final String settings;
    private int databases;

    /** One that does not fsync. */
    public Postgres() throws IOException {
        this("-c fsync=off");
    }

    /** One with PostgreSQL's defaults, but for {@code options} in the form that {@code postgres} takes them. */
    public Postgres(String options) throws IOException {
        if (isRoot) {
            Files.setOwner(
                    home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
        runProgram(
                "initdb",
                "-D",
                "data",
                "-U",
                "frazil",
                "-A",
                "trust",
                "-N",
                "-E",
                "UTF8",
                "--locale=C",
                "--lc-ctype=C.UTF-8");
        settings = "-h 127.0.0.1 -p " + port + " -k '' -c timezone=UTC -c jit=off " + options;
        start();
    }

    public int port() {
        return port;
    }

    /** Starts it again after {@link #stop}. */
    public void start() throws IOException {
        runProgram("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", settings, "start");
    }

    /** Stops it in one of the modes of {@code pg_ctl}. */
    public void stop(String mode) throws IOException {
        runProgram("pg_ctl", "-D", "data", "-m", mode, "stop");
    }

    /** The file of one of its programs. */
    public Path program(String name) {
        return programs.resolve(name);
    }

    /** An empty database, in which materialized views are plain ones and so always current. */
    public Target newDatabase() throws SQLException {
        String name = "test" + ++databases;
        try (Connection connection = connect("postgres");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return new Target() {
            @Override
            public Connection connect() throws SQLException {
                return Postgres.this.connect(name);
            }

            @Override
            public String translate(String sql) {
                return sql.replaceAll("(?i)\\b(CREATE|DROP) MATERIALIZED VIEW", "$1 VIEW");
            }

            /** A restart must change no answer, so there is none to make. */
            @Override
            public void restart(boolean crash) {}

            @Override
            public void produceKeyed(String topic, int partition, List<Sent> records) {
                throw new UnsupportedOperationException("PostgreSQL has no topics");
            }

            @Override
            public void advance(Duration time) {
                throw new UnsupportedOperationException("PostgreSQL's clock cannot be moved");
            }

            @Override
            public void close() {}
        };
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=frazil");
    }

    private void runProgram(String program, String... arguments) throws IOException {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(isRoot ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
        command.add(program(program).toString());
        command.addAll(List.of(arguments));
        run(command);
    }

    private String run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        try {
            if (process.waitFor() != 0) {
                throw new IOException(command + " failed: " + output);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(command.toString());
        }
        return output;
    }

    @Override
    public void close() throws IOException {
        stop("immediate");
        new LocalDisk().delete(home);
    }
}
