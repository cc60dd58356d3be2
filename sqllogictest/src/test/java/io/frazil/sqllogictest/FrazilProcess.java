package io.frazil.sqllogictest;

import io.frazil.server.Main;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The program in a process of its own, which can really be killed. Unless told otherwise, it takes free ports. */
final class FrazilProcess implements AutoCloseable {
    private final Path output;
    private final Process process;

    /** Starts the program with {@code home} as its working folder and its folder for temporary files. */
    FrazilProcess(Path home, Map<String, String> variables, String... arguments) throws IOException {
        this(fromClassPath(home), home, variables, arguments);
    }

    private static List<String> fromClassPath(Path home) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Darrow.allocation.manager.type=Unsafe",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx768m",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        // What the jar's manifest opens and exports, the test's own JVM was given as options.
        command.addAll(
                1,
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(option -> option.startsWith("--add-"))
                        .toList());
        return command;
    }

    /** Starts it by another command, such as a launcher. */
    FrazilProcess(List<String> program, Path home, Map<String, String> variables, String... arguments)
            throws IOException {
        output = Files.createTempFile(home, "output-", ".log");
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("FRAZIL_"));
        List.of("PG", "KAFKA", "HTTP").forEach(port -> environment.put("FRAZIL_" + port + "_PORT", "0"));
        environment.put("FRAZIL_MEMORY", "256m");
        environment.putAll(variables);
        process = builder.start();
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    /** Waits until the program prints a match of {@code pattern}, and returns its first group. */
    String awaitOutput(String pattern) throws Exception {
        Matcher matcher = Pattern.compile(pattern).matcher("");
        Client.await(pattern, () -> {
            boolean hasEnded = !process.isAlive();
            if (!matcher.reset(output()).find() && hasEnded) {
                throw new AssertionError("the program ended with: " + output());
            }
            return matcher.reset().find();
        });
        return matcher.group(1);
    }

    String port(String protocol) throws Exception {
        return awaitOutput(protocol + " port (\\d+)\\D");
    }

    Client connect() throws Exception {
        return connect(port("PostgreSQL"));
    }

    static Client connect(String port) throws SQLException {
        return new Client(DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/frazil?user=frazil"));
    }

    int awaitExit() throws Exception {
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            throw new AssertionError("the program did not end: " + output());
        }
        return process.exitValue();
    }

    /** Sends SIGTERM, and waits for the end. */
    void terminate() throws Exception {
        process.destroy();
        awaitExit();
    }

    /** Sends SIGKILL, and waits for the end. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
