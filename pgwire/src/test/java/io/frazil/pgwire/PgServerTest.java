package io.frazil.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.login.Entrance;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class PgServerTest {
    private final RootAllocator allocator = new RootAllocator();
    private final EventLoopGroup network = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private volatile FakeSession session;
    private final PgServer server = PgServer.start(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            (user, startup, listener) -> session = new FakeSession(startup, listener, allocator),
            Entrance.unguarded(),
            network);

    @AfterEach
    void stop() {
        server.close();
        network.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
        allocator.close();
    }

    @Test
    void jdbcReadsItsParametersBackInTextAndThenInBinary() throws SQLException {
        OffsetDateTime noon = OffsetDateTime.parse("2026-01-01T12:00:00.123456Z");
        try (Connection connection = connect();
                PreparedStatement echo = connection.prepareStatement("echo ?, ?, ?, ?")) {
            for (long run = 0; run < 8; run++) {
                echo.setLong(1, run);
                echo.setString(2, "é'");
                echo.setBigDecimal(3, new BigDecimal("-12.50"));
                echo.setObject(4, noon);
                try (ResultSet row = echo.executeQuery()) {
                    assertThat(row.next()).isTrue();
                    assertThat(List.of(
                                    row.getLong(1),
                                    row.getString(2),
                                    row.getBigDecimal(3),
                                    row.getObject(4, OffsetDateTime.class)))
                            .isEqualTo(List.of(run, "é'", new BigDecimal("-12.50"), noon));
                }
            }
        }
    }

    @Test
    void jdbcPagesWithAFetchSize() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(700);
            ResultSet rows = statement.executeQuery("count 5000");
            assertThat(session.rowsMade).hasValueLessThan(2000);
            long sum = 0;
            while (rows.next()) {
                sum += rows.getLong(1);
            }
            assertThat(sum).isEqualTo(5000L * 5001 / 2);
        }
    }

    @Test
    void jdbcCancelsAStatementAndGoesOn() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            CompletableFuture<Void> cancelled = CompletableFuture.runAsync(() -> {
                await(() -> session.calls.contains("wait last"));
                try {
                    statement.cancel();
                } catch (SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
            assertThatThrownBy(() -> statement.execute("wait"))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
            cancelled.join();
            assertThat(statement.executeQuery("count 1").next()).isTrue();
        }
    }

    @Test
    void aDisconnectCancelsAndClosesTheSession() throws IOException {
        try (Socket client = send("wait")) {
            await(() -> session != null && session.calls.contains("wait last"));
            client.shutdownOutput();
            await(() -> session.calls.contains("close"));
        }
        assertThat(session.calls).containsExactly("wait last", "fail", "close");
    }

    @Test
    void rowsAreMadeNoFasterThanTheClientReads() throws IOException {
        try (Socket client = send("count " + Long.MAX_VALUE)) {
            client.getInputStream().skipNBytes(4 << 20);
            await(() -> Thread.getAllStackTraces().values().stream()
                    .flatMap(frames -> List.of(frames).stream())
                    .anyMatch(frame -> frame.getMethodName().equals("awaitWritable")));
            assertThat(session.rowsMade).hasValueLessThan(5_000_000);
        }
        await(() -> session.calls.contains("close"));
    }

    @Test
    void shutdownTellsARunningClientWhy() throws IOException {
        try (Socket client = send("wait")) {
            await(() -> session != null && session.calls.contains("wait last"));
            server.close();
            assertThat(Wire.show(Unpooled.wrappedBuffer(client.getInputStream().readAllBytes())))
                    .endsWith("Z I", "E FATAL 57P01 terminating connection due to administrator command");
            assertThat(session.calls).endsWith("close");
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + server.port() + "/any?user=anyone");
    }

    private Socket send(String sql) throws IOException {
        Socket client = new Socket(InetAddress.getLoopbackAddress(), server.port());
        client.getOutputStream().write(Wire.packet(Wire.VERSION_3, "user", "ann", ""));
        client.getOutputStream().write(Wire.query(sql));
        return client;
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }
}
