package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} makes, unpacked outside the checkout and run on this test's JDK. */
@Tag("full")
class DistributionTest {
    private static final String FOR_TESTS_OR_BENCHMARKS = "(junit|jqwik|assertj|archunit|opentest4j|selenium|jmh|tpch"
            + "|flink|spark|duckdb|s3proxy|kafka_2|scala|frazil-(benchmarks|sqllogictest)|.*-tests\\.jar).*";

    @TempDir
    static Path home;

    private static Path installed;
    private static Path launcher;

    @BeforeAll
    static void unpack() throws Exception {
        List<Path> archives;
        try (Stream<Path> built = Files.list(Path.of("../server/target"))) {
            archives = built.filter(file -> file.toString().endsWith(".tar.gz")).toList();
        }
        assertThat(archives).as("made by mvn package, without -Dquick").hasSize(1);
        installed = Files.createDirectory(home.resolve("my programs"));
        Process tar = new ProcessBuilder(
                        "tar", "-xzf", archives.get(0).toString(), "--strip-components=1", "-C", installed.toString())
                .start();
        assertThat(tar.waitFor()).isZero();
        launcher = Files.createSymbolicLink(home.resolve("frazil"), installed.resolve("bin/frazil"));
    }

    @Test
    void itHoldsNothingForTestsOrBenchmarks() {
        assertThat(installed.resolve("lib").toFile().list())
                .contains("frazil.jar")
                .noneMatch(name -> name.matches(FOR_TESTS_OR_BENCHMARKS));
    }

    @Test
    void itRunsTheDemoAndAnUpsertSinkWithoutAWarning() throws Exception {
        try (FrazilProcess demo = launch(Path.of(System.getProperty("java.home")), "demo")) {
            try (Client sql = FrazilProcess.connect(demo.awaitOutput("psql .* -p (\\d+)"))) {
                sql.await("SELECT count(*) > 0 FROM live_metrics");
                sql.run("CREATE SINK upserted AS SELECT region, count(*) FROM orders_to_iceberg GROUP BY region"
                        + " WITH (connector = 'iceberg', type = 'upsert', primary_key = 'region')");
                sql.run("FLUSH");
                assertThat(sql.rows("TABLE \"upserted$files\"")).isNotEmpty();
            }
            demo.terminate();
            assertThat(demo.output()).doesNotContainIgnoringCase("exception", "error", "warn");
        }
    }

    @Test
    void aJavaThatCannotRunItIsNamed() throws Exception {
        assertThat(refusal(home.resolve("nowhere"))).contains("there is no java in JAVA_HOME");
        assertThat(refusal(java("old", "java.base@11.0.2 jdk.compiler@11.0.2"))).contains("is too old");
        assertThat(refusal(java("jre", "java.base@21.0.1 java.sql@21.0.1"))).contains("is a JRE");
    }

    /** A Java that can only list its modules. */
    private static Path java(String name, String modules) throws IOException {
        Path program = Files.createDirectories(home.resolve(name + "/bin")).resolve("java");
        Files.writeString(program, "#!/bin/sh\necho " + modules);
        assertThat(program.toFile().setExecutable(true)).isTrue();
        return home.resolve(name);
    }

    private static String refusal(Path javaHome) throws Exception {
        try (FrazilProcess refused = launch(javaHome, "serve")) {
            assertThat(refused.awaitExit()).isEqualTo(1);
            return refused.output();
        }
    }

    private static FrazilProcess launch(Path javaHome, String command) throws IOException {
        return new FrazilProcess(List.of(launcher.toString()), home, Map.of("JAVA_HOME", javaHome.toString()), command);
    }
}
