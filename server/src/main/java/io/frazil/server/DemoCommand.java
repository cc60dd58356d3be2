package io.frazil.server;

import com.google.common.io.Closer;
import com.google.common.net.HostAndPort;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.LocalDisk;
import io.frazil.server.demo.OrderDemo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Runs a server with a stream of generated orders, views and a sink.",
        sortOptions = false)
final class DemoCommand implements Callable<Integer> {
    private static final String INSTRUCTIONS = """
            Frazil is running. Generated orders are arriving on its Kafka port, %s.

            Watch them move:
              http://%s/

            Connect:
              psql -h %s -p %d%s

            The last five minutes, kept current (add \\watch 1 to see it move):
              SELECT * FROM live_metrics ORDER BY revenue DESC;

            Iceberg history with its uncommitted tail, and a live view, at the same moment:
              SELECT (SELECT count(*) FROM orders_to_iceberg) AS history, (SELECT sum(orders) FROM revenue_by_minute) AS live;

            How far the topic has been written, applied and committed:
              SELECT * FROM frazil_catalog.offsets;

            The data is in %s. Press Ctrl-C to stop%s.
            """;

    @Option(
            names = "--data-dir",
            paramLabel = "FOLDER",
            description = "Keeps the data there (default: a temporary folder, deleted at the end).")
    private @Nullable Path dataFolder;

    @Mixin
    private ServerFlags flags = new ServerFlags();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Security security = flags.security();
        if (security.tls().isPresent()) {
            throw SqlException.unsupported("the demo with TLS").withHint("Use frazil serve.");
        }
        Closer running = Closer.create();
        Shutdown.closes(running);
        Path folder = dataFolder != null ? dataFolder : Files.createTempDirectory("frazil-demo-");
        if (dataFolder == null) {
            running.register(() -> new LocalDisk().delete(folder));
        }
        Server server = running.register(flags.start(folder));
        if (security.password().isEmpty() && !server.engine().accounts().isOpen()) {
            throw new SqlException(SqlState.INVALID_PASSWORD, "the demo needs the password of this data folder")
                    .withHint("Set FRAZIL_PASSWORD.");
        }
        String bootstrap =
                HostAndPort.fromParts(server.host(), server.kafkaPort()).toString();
        running.register(OrderDemo.start(server.engine(), bootstrap, security.password()));
        System.out.print(INSTRUCTIONS.formatted(
                bootstrap,
                HostAndPort.fromParts(server.host(), server.httpPort()),
                server.host(),
                server.postgresPort(),
                security.password().isPresent() ? " -U frazil" : "",
                folder,
                dataFolder == null ? " and delete it" : ""));
        Shutdown.await();
        return ExitCode.OK;
    }
}
