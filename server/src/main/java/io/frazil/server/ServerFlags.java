package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.ByteSizes;
import io.frazil.core.option.Vault;
import io.frazil.engine.EngineOptions;
import io.frazil.engine.worker.Parallelism;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that starts a server, or looks for one. */
final class ServerFlags {
    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "The address to listen on (default: 127.0.0.1). Any but loopback needs FRAZIL_PASSWORD.")
    private String listen = "127.0.0.1";

    @Option(
            names = "--pg-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "For psql and JDBC (default: 5544).")
    private int pgPort = 5544;

    @Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "For Kafka clients (default: 9092).")
    private int kafkaPort = 9092;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "For HTTP clients (default: 8544).")
    private int httpPort = 8544;

    @Option(
            names = "--advertised-host",
            paramLabel = "NAME",
            description = "The name that Kafka clients are told to connect to (default: the address they reached).")
    private @Nullable String advertisedHost;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The budget for state, caches and queries, such as 512m (default: 4g).")
    private long memoryBytes = 4L << 30;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Threads that run views, and that serve connections (default: one per core).")
    private int workers = Math.min(256, Runtime.getRuntime().availableProcessors());

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "A certificate and its chain, in PEM. With it, all three ports require TLS.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key, in PEM (PKCS #8).")
    private @Nullable Path key;

    /** Starts a server, masks its secrets in the log from now on, and leaves its address in the data folder. */
    Server start(Path dataFolder) throws IOException {
        InetAddress address = address();
        EngineOptions options = engineOptions(dataFolder);
        Security security = security();
        Vault vault = new Vault();
        System.setErr(new ConcealingLog(System.err, vault));
        Server server = Server.start(
                options, new Ports(address, pgPort, kafkaPort, httpPort, advertisedHost, workers), security, vault);
        new RunningServer(address, server.httpPort(), certificate).recordIn(dataFolder);
        return server;
    }

    EngineOptions engineOptions(Path dataFolder) {
        if (workers < 1 || workers > 256) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--workers must be from 1 to 256");
        }
        return EngineOptions.of(dataFolder, memoryBytes, ServerFlags::halt).withParallelism(Parallelism.of(workers));
    }

    /** The server that was started with these options. */
    RunningServer runningServer() throws IOException {
        return new RunningServer(InetAddress.getByName(listen), httpPort, certificate);
    }

    private InetAddress address() {
        try {
            return InetAddress.getByName(listen);
        } catch (UnknownHostException e) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "--listen '" + listen + "' is not an address or a known host name",
                    e);
        }
    }

    /** The password has no flag, because other users of the machine can read a command line. */
    Security security() {
        String password = System.getenv("FRAZIL_PASSWORD");
        Security security = password == null ? Security.DEFAULT : Security.DEFAULT.withPassword(password);
        if (certificate != null && key != null) {
            return security.withTls(certificate, key);
        }
        if (certificate != null || key != null) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--tls-cert and --tls-key must be given together");
        }
        return security;
    }

    private static void halt(Throwable failure) {
        LoggerFactory.getLogger(Server.class)
                .error("stopping: the next start recovers everything that was acknowledged", failure);
        Runtime.getRuntime().halt(ExitCode.SOFTWARE);
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
                throw new TypeConversionException("'" + text + "' is not a port from 0 to 65535");
            }
            return Integer.valueOf(text);
        }
    }

    /** The launcher reads the same spellings, to size the JVM's heap. */
    static final class Size implements ITypeConverter<Long> {
        private static final long LEAST_BYTES = 32 << 20;

        @Override
        public Long convert(String text) {
            long bytes = ByteSizes.parse(text).orElse(0);
            if (bytes < LEAST_BYTES) {
                throw new TypeConversionException(
                        "'" + text + "' is not a whole size of at least 32m, such as 512m or 4g");
            }
            return bytes;
        }
    }
}
