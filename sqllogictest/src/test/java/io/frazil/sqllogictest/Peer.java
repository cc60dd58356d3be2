package io.frazil.sqllogictest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Java program beside Frazil. Its class path is that of a module under {@code peers}, which {@code -Pfull} resolves. */
final class Peer {
    private Peer() {}

    static Path folder(String name) {
        return Path.of("peers", name).toAbsolutePath();
    }

    /** The program, in {@code home} and with its errors in a file there. It has no cloud account's variables. */
    static ProcessBuilder command(String name, Path home, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-Dfile.encoding=UTF-8",
                "-Daws.disableEc2Metadata=true",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                Files.readString(folder(name).resolve("target/classpath.txt")).strip()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectError(home.resolve(name + ".log").toFile());
        builder.environment().keySet().removeIf(variable -> variable.startsWith("AWS_"));
        return builder;
    }
}
