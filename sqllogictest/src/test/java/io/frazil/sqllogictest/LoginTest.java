package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.server.Security;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

class LoginTest {
    @TempDir
    Path folder;

    @Test
    void usersProveTheirPasswords() throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client admin = server.administrator()) {
            admin.run(
                    "CREATE USER ann PASSWORD 'ﬁne\u00a0wörds' CONNECTION LIMIT 1",
                    "CREATE USER bare",
                    "CREATE ROLE locked PASSWORD 'key'",
                    "CREATE USER brief PASSWORD 'key' VALID UNTIL '2026-06-02'");
            for (String user : new String[] {"frazil", "ann", "bare", "locked", "nobody"}) {
                assertRefused(() -> server.connect(user, "wrong"), "28P01", "failed for user \"" + user + "\"");
            }
            assertRefused(() -> server.connect("locked", "key"), "28000", "not permitted to log in");
            assertRefused(() -> server.connect("brief", "key", "options=-c%20role=frazil"), "42501", "to set role");
            server.connect("brief", "key").close();
            server.clock().advance(Duration.ofDays(1));
            assertRefused(() -> server.connect("brief", "key"), "28P01", "failed");

            try (Client ann = server.connect("ann", "fine wo\u0308rds")) {
                assertRefused(() -> server.connect("ann", "fine wörds"), "53300", "too many connections for role");
                ann.assertFails("SET SESSION AUTHORIZATION frazil", "42501", "permission denied");
                ann.assertFails("SELECT set_config('role', 'frazil', false)", "42501", "permission denied");
                assertThat(ann.row("SELECT query, state FROM pg_stat_activity WHERE usename = 'frazil'"))
                        .isEqualTo("<insufficient privilege> | NULL");
                ann.assertFails(
                        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'frazil'",
                        "42501",
                        "must be a superuser");
                ann.connection()
                        .unwrap(PGConnection.class)
                        .alterUserPassword("ann", "hashed by the client".toCharArray(), "scram-sha-256");
                admin.run("ALTER USER ann CONNECTION LIMIT -1");
                server.connect("ann", "hashed by the client").close();

                // Another user of the same name is not the one who logged in.
                admin.run("DROP USER ann", "CREATE USER ann SUPERUSER");
                ann.assertFails("CREATE TABLE public.t (a int)", "42501", "permission denied");
            }
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain(GuardedServer.PASSWORD);
            }
        }
    }

    @Test
    void aServerIsOpenUntilItsAdministratorHasAPassword() throws Exception {
        try (GuardedServer server = GuardedServer.start(folder, Security.DEFAULT);
                Client anyone = server.connect("anyone", "")) {
            assertThat(anyone.row("SELECT current_user, rolsuper FROM pg_roles WHERE rolname = current_user"))
                    .isEqualTo("anyone | t");
            anyone.run("CREATE USER ann PASSWORD 'key'", "CREATE USER bare");
            assertRefused(() -> server.connect("ann", "wrong"), "28P01", "failed");
            try (Client bare = server.connect("bare", "")) {
                bare.assertFails("CREATE TABLE t (a int)", "42501", "permission denied for schema public");
            }
            anyone.run("ALTER USER frazil PASSWORD 'set later'");
        }
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        try (GuardedServer server = GuardedServer.start(folder, Security.DEFAULT)) {
            assertRefused(() -> server.connect("anyone", "x"), "28P01", "failed");
            assertRefused(() -> server.connect("bare", "x"), "28P01", "failed");
            server.connect("frazil", "set later").close();
            for (Path closed : new Path[] {folder, folder.resolve("journal")}) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(closed)))
                        .isEqualTo("rwx------");
            }
            try (Stream<Path> entries = Files.list(folder)) {
                for (Path entry : entries.toList()) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
                            .endsWith("------");
                }
            }
            assertThat(folder.resolve("archives")).isDirectory();
        }
    }

    @Test
    void aClientThatHasNotLoggedInGetsLittleTimeAndSpace() throws Exception {
        Security hurried = Security.DEFAULT.withPassword("key").withLoginTime(Duration.ofMillis(300));
        try (GuardedServer server = GuardedServer.start(folder, hurried)) {
            int port = server.server().postgresPort();
            byte[] user = "user\0frazil\0\0".getBytes(UTF_8);
            ByteBuffer startup = ByteBuffer.allocate(13 + user.length)
                    .putInt(8 + user.length)
                    .putInt(3 << 16)
                    .put(user)
                    .mark();
            assertThat(new String(
                            server.exchange(
                                    port,
                                    startup.put((byte) 'p').putInt(1 << 20).array()),
                            UTF_8))
                    .contains("invalid message length");
            assertThat(new String(
                            server.exchange(
                                    port,
                                    startup.reset().put((byte) 'S').putInt(4).array()),
                            UTF_8))
                    .contains("expected a SASL response");
            assertThat(server.exchange(port, new byte[0])).isEmpty();
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "others have only one loopback address")
    void guessingIsLimitedButLocksNobodyElseOut() throws Exception {
        String elsewhere = "localSocketAddress=127.0.0.2";
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client admin = server.administrator()) {
            admin.run("CREATE USER ann PASSWORD 'key'");
            for (int i = 0; i < 20; i++) {
                assertThat(guessOverHttp(server)).contains("password authentication failed");
            }
            assertThat(guessOverHttp(server)).startsWith("HTTP/1.1 401").contains("too many failed logins");
            assertRefused(
                    () -> server.connect("frazil", GuardedServer.PASSWORD, elsewhere),
                    "28000",
                    "too many failed logins");
            server.administrator().close();
            server.connect("ann", "key", elsewhere).close();

            server.clock().advance(Duration.ofSeconds(5));
            server.connect("frazil", GuardedServer.PASSWORD, elsewhere).close();
            assertRefused(() -> server.connect("frazil", "wrong", elsewhere), "28P01", "failed");
            assertThat(guessOverHttp(server)).contains("too many failed logins");
        }
    }

    private static String guessOverHttp(GuardedServer server) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                server.server().httpPort(),
                InetAddress.getByAddress(new byte[] {127, 0, 0, 2}),
                0)) {
            socket.getOutputStream()
                    .write(("GET /v1/config HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Basic "
                                    + Base64.getEncoder().encodeToString("frazil:wrong".getBytes(UTF_8)) + "\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static void assertRefused(ThrowingCallable login, String state, String message) {
        assertThatThrownBy(login)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
    }
}
