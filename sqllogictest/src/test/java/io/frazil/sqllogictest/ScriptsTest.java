package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ScriptsTest {
    private static final Path SCRIPTS = Path.of("src/test/slt");

    @TestFactory
    Stream<DynamicTest> frazilGivesTheExpectedResults() throws IOException {
        return testsOf(SCRIPTS, EmbeddedFrazil::new);
    }

    @Tag("full")
    @TestFactory
    Stream<DynamicTest> postgresGivesTheRecordedResults() throws IOException {
        Postgres postgres = new Postgres();
        return Stream.concat(
                testsOf(SCRIPTS.resolve("postgres"), postgres::newDatabase),
                Stream.of(dynamicTest("PostgreSQL stops", postgres::close)));
    }

    @Test
    void everyKindOfWrongExpectationIsReported(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("wrong.slt"), """
                query
                SELECT 1 AS a
                ----
                a:int4
                2

                query
                SELECT 1 AS a
                ----
                a:int8
                1

                statement ok
                SELECT 1 / 0

                statement error 22003
                SELECT 1 / 0

                statement error 22012 another message
                SELECT 1 / 0

                statement count 1
                SET application_name = 'x'
                """);
        try (Target frazil = new EmbeddedFrazil()) {
            assertThat(Runner.check(Script.read(file), frazil)).hasSize(6);
        }
    }

    private static Stream<DynamicTest> testsOf(Path folder, Callable<Target> newTarget) throws IOException {
        List<Path> files;
        try (Stream<Path> paths = Files.walk(folder)) {
            files = paths.filter(path -> path.toString().endsWith(".slt"))
                    .sorted()
                    .toList();
        }
        return files.stream()
                .map(file -> dynamicTest(SCRIPTS.relativize(file).toString(), () -> {
                    try (Target target = newTarget.call()) {
                        assertThat(Runner.check(Script.read(file), target)).isEmpty();
                    }
                }));
    }
}
