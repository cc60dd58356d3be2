package io.frazil.benchmarks.lake;

import static java.util.stream.Collectors.joining;

import io.frazil.benchmarks.Peers;
import io.frazil.core.form.Quotes;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB in this process, loaded from the peer's own class path. It has a thread for each core. */
final class DuckDb {
    private DuckDb() {}

    /** A database in memory, with a view of some Parquet files. */
    static Connection over(String view, List<Path> files)
            throws IOException, ReflectiveOperationException, SQLException {
        Properties settings = new Properties();
        settings.setProperty("threads", Integer.toString(Runtime.getRuntime().availableProcessors()));
        settings.setProperty("autoinstall_known_extensions", "false");
        Connection connection = driver().connect("jdbc:duckdb:", settings);
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW " + view + " AS SELECT * FROM read_parquet("
                    + files.stream()
                            .map(file -> Quotes.literal(file.toString()))
                            .collect(joining(", ", "[", "]"))
                    + ")");
        }
        return connection;
    }

    private static Driver driver() throws IOException, ReflectiveOperationException {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(Peers.libraries("duckdb"))) {
            for (Path jar : found) {
                jars.add(jar.toUri().toURL());
            }
        }
        return new URLClassLoader(jars.toArray(URL[]::new))
                .loadClass("org.duckdb.DuckDBDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    }
}
