package io.frazil.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.login.Entrance;
import io.frazil.core.login.FailedLogins;
import io.frazil.core.option.Secret;
import io.frazil.core.option.Vault;
import io.frazil.engine.Assembly;
import io.frazil.engine.Engine;
import io.frazil.engine.EngineOptions;
import io.frazil.engine.login.Accounts;
import io.frazil.engine.login.Tokens;
import io.frazil.kafka.server.KafkaServer;
import io.frazil.pgwire.PgServer;
import io.frazil.server.console.Console;
import io.frazil.server.http.BackupRoute;
import io.frazil.server.http.CatalogRoute;
import io.frazil.server.http.HealthRoute;
import io.frazil.server.http.HttpLogin;
import io.frazil.server.http.HttpPort;
import io.frazil.server.http.Route;
import io.frazil.server.http.TokenRoute;
import io.frazil.server.metrics.MetricsRoute;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An engine behind its ports, which open once it has recovered. */
public final class Server implements Closeable {
    private final Closer parts;
    private final Ports ports;
    private final Engine engine;
    private final PgServer postgres;
    private final KafkaServer kafka;
    private final HttpPort http;

    private interface Listener<T> {
        T listen(InetSocketAddress address) throws IOException;
    }

    private Server(EngineOptions options, Ports ports, Security security, Vault vault, Closer parts)
            throws IOException {
        this.parts = parts;
        this.ports = ports;
        boolean exposed = !ports.address().isLoopbackAddress();
        if (exposed && security.password().isEmpty() && !Files.exists(options.dataFolder())) {
            throw needsPassword();
        }
        engine = parts.register(Engine.open(options, vault, Server::unpackNativeLibrariesIn));
        Accounts accounts = engine.accounts();
        security.password().map(Secret::reveal).ifPresent(accounts::setAdministratorPassword);
        if (exposed) {
            if (accounts.isOpen()) {
                throw needsPassword();
            }
            accounts.expose();
        }
        Entrance entrance =
                new Entrance(accounts, new FailedLogins(options.clock()), security.tls(), security.loginTime());
        HttpLogin login = new HttpLogin(entrance, new Tokens(accounts));

        EventLoopGroup network = new MultiThreadIoEventLoopGroup(ports.threads(), NioIoHandler.newFactory());
        parts.register(() -> network.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly());
        kafka = listen(
                "--kafka-port",
                ports.kafka(),
                address -> KafkaServer.start(
                        address, ports.advertisedHost(), engine.topics(), entrance, engine::topicPermissions, network));
        parts.register(kafka::close);
        postgres = listen("--pg-port", ports.postgres(), address -> PgServer.start(address, engine, entrance, network));
        parts.register(postgres::close);
        MetricsRoute metrics = new MetricsRoute(engine, options.dataFolder(), this::connections);
        parts.register(metrics::close);
        // Last, so that a server that says it is ready takes clients.
        http = listen(
                "--http-port",
                ports.http(),
                address -> HttpPort.start(address, entrance, login, routes(metrics, login)));
        parts.register(http::close);
    }

    private Map<String, Route> routes(MetricsRoute metrics, HttpLogin login) {
        Map<String, Route> routes = new HashMap<>(Console.routes(engine));
        routes.put("/healthz", new HealthRoute());
        routes.put("/readyz", new HealthRoute());
        routes.put("/metrics", metrics);
        routes.put("/v1/oauth/tokens", new TokenRoute(login));
        routes.put(BackupRoute.PATH, new BackupRoute(engine));
        routes.put(CatalogRoute.PATH, new CatalogRoute(engine));
        return routes;
    }

    private Map<String, Integer> connections() {
        return Map.of("postgresql", postgres.connections(), "kafka", kafka.connections());
    }

    private SqlException needsPassword() {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "cannot listen on " + host() + " without a password")
                .withHint("Set FRAZIL_PASSWORD, or listen on a loopback address.");
    }

    public static Server start(EngineOptions options, Ports ports) throws IOException {
        return start(options, ports, Security.DEFAULT, new Vault());
    }

    /** Starts a server, which tells {@code vault} of every secret that it meets. */
    public static Server start(EngineOptions options, Ports ports, Security security, Vault vault) throws IOException {
        return Assembly.allOrNothing(parts -> new Server(options, ports, security, vault, parts));
    }

    /** Among the system's temporary files, every crash would leave a copy of them. */
    private static void unpackNativeLibrariesIn(Path scratch) {
        System.setProperty("org.sqlite.tmpdir", scratch.toString());
        System.setProperty("org.xerial.snappy.tempdir", scratch.toString());
    }

    @SuppressWarnings("UnusedException") // The message says all that the cause does.
    private <T> T listen(String flag, int port, Listener<T> listener) throws IOException {
        try {
            return listener.listen(new InetSocketAddress(ports.address(), port));
        } catch (IOException | RuntimeException e) {
            if (Throwables.getRootCause(e) instanceof BindException cause) {
                throw new SqlException(
                                SqlState.OBJECT_IN_USE, "cannot listen on port " + port + ": " + cause.getMessage())
                        .withHint("Choose another port with " + flag + ".");
            }
            throw e;
        }
    }

    public Engine engine() {
        return engine;
    }

    public String host() {
        return ports.address().getHostAddress();
    }

    public int postgresPort() {
        return postgres.port();
    }

    public int kafkaPort() {
        return kafka.port();
    }

    public int httpPort() {
        return http.port();
    }

    /** Closes the ports, then the engine. */
    @Override
    public void close() throws IOException {
        parts.close();
    }
}
