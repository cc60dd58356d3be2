package io.frazil.server;

import com.google.common.net.HostAndPort;
import io.frazil.engine.EngineOptions;
import io.frazil.log.LocalDisk;
import io.frazil.server.demo.OrderDemo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Runs the demo for a moment, on free ports, so that {@code bin/frazil} can have the JVM archive the classes it uses. */
@Command(name = "rehearse", hidden = true)
final class RehearseCommand implements Callable<Integer> {
    private static final long MEMORY_BYTES = 128 << 20;

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("frazil-rehearsal-");
        EngineOptions options = EngineOptions.of(
                folder, MEMORY_BYTES, failure -> Runtime.getRuntime().halt(ExitCode.SOFTWARE));
        try (Server server = Server.start(options, Ports.anyFree())) {
            String bootstrap =
                    HostAndPort.fromParts(server.host(), server.kafkaPort()).toString();
            OrderDemo.start(server.engine(), bootstrap, Optional.empty()).close();
        } finally {
            new LocalDisk().delete(folder);
        }
        return ExitCode.OK;
    }
}
