package io.frazil.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the server.", sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    static final Path DEFAULT_FOLDER = Path.of("frazil-data");

    @Option(
            names = "--data-dir",
            paramLabel = "FOLDER",
            description = "Where everything is stored (default: frazil-data).")
    private Path dataFolder = DEFAULT_FOLDER;

    @Mixin
    private ServerFlags flags = new ServerFlags();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Server server = flags.start(dataFolder);
        Logger log = LoggerFactory.getLogger(Server.class);
        Shutdown.closes(() -> {
            server.close();
            log.info("stopped, with a last checkpoint");
        });
        log.info(
                "ready on {}: PostgreSQL port {}, Kafka port {}, HTTP port {}; data in {}",
                server.host(),
                server.postgresPort(),
                server.kafkaPort(),
                server.httpPort(),
                dataFolder.toAbsolutePath());
        Shutdown.await();
        return ExitCode.OK;
    }
}
