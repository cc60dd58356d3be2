package io.frazil.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs under {@code benchmarks/peers}, each with nothing but its own class path. */
public final class Peers {
    private Peers() {}

    /** A JVM that works in {@code folder}. The arguments are its options, then a main class and that class's own. */
    public static ProcessBuilder java(String peer, Path folder, List<String> arguments) {
        Path libraries = Path.of(System.getProperty("frazil.peers", "benchmarks/peers"), peer, "target", "lib");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                libraries.toAbsolutePath() + "/*",
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"));
        command.addAll(arguments);
        return new ProcessBuilder(command).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** Starts a process that does not outlive this one. */
    public static Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return process;
    }
}
