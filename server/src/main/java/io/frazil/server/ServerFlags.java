package io.frazil.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.EngineOptions;
import io.frazil.engine.worker.Parallelism;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that starts a server. */
final class ServerFlags {
    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "The loopback address to listen on (default: 127.0.0.1).")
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
            description = "For health checks (default: 8544).")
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
            description = "Threads that serve connections (default: one per core).")
    private int workers = Math.min(256, Runtime.getRuntime().availableProcessors());

    /** Starts a server that stops, with a last checkpoint, when the process is told to end. */
    Server start(Path dataFolder) throws IOException {
        InetAddress address = InetAddress.getByName(listen);
        if (System.getenv("FRAZIL_PASSWORD") != null) {
            throw SqlException.unsupported("FRAZIL_PASSWORD")
                    .withHint("Unset it to serve loopback without a password.");
        }
        if (!address.isLoopbackAddress()) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE, "cannot listen on " + listen + " without a password")
                    .withHint("Listen on a loopback address, and reach it through a tunnel.");
        }
        if (workers < 1 || workers > 256) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--workers must be from 1 to 256");
        }
        return Server.start(
                EngineOptions.of(dataFolder, memoryBytes, ServerFlags::halt).withParallelism(Parallelism.of(workers)),
                new Ports(address, pgPort, kafkaPort, httpPort, advertisedHost, workers));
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
        private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,6}) ?([mg])i?b?");
        private static final long LEAST_BYTES = 32 << 20;

        @Override
        public Long convert(String text) {
            Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
            long bytes = size.matches()
                    ? Long.parseLong(size.group(1)) << (size.group(2).equals("g") ? 30 : 20)
                    : 0;
            if (bytes < LEAST_BYTES) {
                throw new TypeConversionException(
                        "'" + text + "' is not a whole size of at least 32m, such as 512m or 4g");
            }
            return bytes;
        }
    }
}
