package io.frazil.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs under {@code benchmarks/peers}, each with nothing but its own class path. */
public final class Peers {
    private Peers() {}

    /** A JVM that works in {@code folder}. The arguments are its options, then a main class and that class's own. */
    public static ProcessBuilder java(String peer, Path folder, List<String> arguments) {
        return java(List.of(peer), folder, arguments);
    }

    /** A JVM that has the libraries of several peers. */
    public static ProcessBuilder java(List<String> peers, Path folder, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                peers.stream().map(peer -> libraries(peer) + "/*").collect(joining(File.pathSeparator)),
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"));
        command.addAll(arguments);
        return new ProcessBuilder(command).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** The folder of a peer's jars. */
    public static Path libraries(String peer) {
        return Path.of(System.getProperty("frazil.peers", "benchmarks/peers"), peer, "target", "lib")
                .toAbsolutePath();
    }

    /** Starts a process that does not outlive this one. */
    public static Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return process;
    }
}
