package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Spark session in a process of its own, on loopback. A row is its values as text, with {@code " | "} between them. */
final class Spark implements AutoCloseable {
    private final Path log;
    private final Process process;
    private final Writer statements;
    private final BufferedReader answers;

    Spark(Path home) throws IOException {
        List<String> arguments = new ArrayList<>();
        Stream.of(
                        "java.lang",
                        "java.lang.invoke",
                        "java.net",
                        "java.nio",
                        "java.util",
                        "sun.nio.ch",
                        "sun.util.calendar")
                .forEach(opened -> arguments.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
        Stream.of(
                        "master=local[1]",
                        "app.name=test",
                        "driver.host=127.0.0.1",
                        "driver.bindAddress=127.0.0.1",
                        "ui.enabled=false",
                        "sql.shuffle.partitions=1",
                        "sql.codegen.wholeStage=false",
                        "sql.session.timeZone=UTC",
                        "sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .forEach(setting -> arguments.add("-Dspark." + setting));
        arguments.add(Peer.folder("spark").resolve("SparkShell.java").toString());
        ProcessBuilder command = Peer.command("spark", home, arguments);
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        log = command.redirectError().file().toPath();
        process = command.start();
        statements = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    /** Adds an Iceberg catalog that caches nothing. */
    void addCatalog(String name, Map<String, String> properties) throws IOException {
        String prefix = "SET `spark.sql.catalog." + name;
        rows(prefix + "`=org.apache.iceberg.spark.SparkCatalog");
        rows(prefix + ".cache-enabled`=false");
        for (Map.Entry<String, String> property : properties.entrySet()) {
            rows(prefix + "." + property.getKey() + "`=" + property.getValue());
        }
    }

    List<String> rows(String sql) throws IOException {
        statements.write(sql + "\n");
        statements.flush();
        List<String> rows = new ArrayList<>();
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.equals("done")) {
                return rows;
            } else if (line.startsWith("error ")) {
                throw new IOException(sql + " failed in Spark: " + line);
            } else if (line.startsWith("row ")) {
                rows.add(line.substring("row ".length()));
            }
        }
        throw new AssertionError("Spark ended with: " + Files.readString(log));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
