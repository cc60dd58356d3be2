package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs with other drivers than JDBC. It needs npm, pgbench, and psycopg and asyncpg in the system's Python. */
@Tag("full")
final class DriversTest {
    private static final Path PROGRAMS = Path.of("src/test/drivers").toAbsolutePath();

    @TempDir
    private Path folder;

    private EmbeddedFrazil frazil;
    private String url;

    @BeforeEach
    void start() throws Exception {
        frazil = new EmbeddedFrazil();
        url = frazil.url().replace("jdbc:", "");
    }

    @AfterEach
    void stop() throws Exception {
        frazil.close();
    }

    @Test
    void nodePostgres() throws Exception {
        for (String file : new String[] {"package.json", "node_postgres.mjs"}) {
            Files.copy(PROGRAMS.resolve(file), folder.resolve(file));
        }
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
        run("node", "node_postgres.mjs", url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"with_psycopg.py", "with_asyncpg.py"})
    void python(String program) throws Exception {
        run("/usr/bin/python3", PROGRAMS.resolve(program).toString(), url);
    }

    @Test
    void pgbench() throws Exception {
        run("pgbench", "--initialize", "--quiet", url);
        run("pgbench", "--client=2", "--transactions=50", "--protocol=prepared", "--max-tries=1000", url);
        try (Client sql = new Client(frazil.connect())) {
            assertThat(
                            sql.row(
                                    "SELECT count(*), sum(delta) = (SELECT sum(bbalance) FROM pgbench_branches) FROM pgbench_history"))
                    .isEqualTo("100 | t");
        }
    }

    private void run(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
