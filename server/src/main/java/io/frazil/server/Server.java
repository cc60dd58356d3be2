package io.frazil.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import com.sun.net.httpserver.HttpServer;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.Engine;
import io.frazil.engine.EngineOptions;
import io.frazil.kafka.server.KafkaServer;
import io.frazil.pgwire.PgServer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** An engine behind its ports, which open once it has recovered. */
public final class Server implements Closeable {
    private final Closer parts;
    private final Ports ports;
    private final Engine engine;
    private final PgServer postgres;
    private final KafkaServer kafka;
    private final HttpServer http;

    private interface Listener<T> {
        T listen(InetSocketAddress address) throws IOException;
    }

    private Server(EngineOptions options, Ports ports, Closer parts) throws IOException {
        this.parts = parts;
        this.ports = ports;
        engine = parts.register(Engine.open(options, Server::unpackNativeLibrariesIn));
        EventLoopGroup network = new MultiThreadIoEventLoopGroup(ports.threads(), NioIoHandler.newFactory());
        parts.register(() -> network.shutdownGracefully(0, 5, SECONDS).syncUninterruptibly());
        http = listen("--http-port", ports.http(), HealthChecks::serve);
        parts.register(() -> http.stop(0));
        kafka = listen(
                "--kafka-port",
                ports.kafka(),
                address -> KafkaServer.start(address, ports.advertisedHost(), engine.topics(), network));
        parts.register(kafka::close);
        postgres = listen("--pg-port", ports.postgres(), address -> PgServer.start(address, engine, network));
        parts.register(postgres::close);
    }

    public static Server start(EngineOptions options, Ports ports) throws IOException {
        Closer parts = Closer.create();
        try {
            return new Server(options, ports, parts);
        } catch (IOException | RuntimeException e) {
            try {
                throw parts.rethrow(e);
            } finally {
                parts.close();
            }
        }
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
        return http.getAddress().getPort();
    }

    /** Closes the ports, then the engine. */
    @Override
    public void close() throws IOException {
        parts.close();
    }
}
