package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The program as it is started and stopped from a shell. */
final class CommandLineTest {
    @TempDir
    Path home;

    @Test
    void theDemoRunsWhatItSuggestsAndLeavesNothingBehind() throws Exception {
        try (FrazilProcess demo = new FrazilProcess(home, Map.of(), "demo")) {
            Path data = Path.of(demo.awaitOutput("The data is in (.*)\\. Press"));
            try (Client sql = FrazilProcess.connect(demo.awaitOutput("psql .* -p (\\d+)"))) {
                sql.await("SELECT count(*) > 0 FROM live_metrics");
                assertThat(sql.rows(demo.awaitOutput("(SELECT \\* FROM live_metrics.*;)")))
                        .isNotEmpty();
                assertThat(sql.row(demo.awaitOutput("(SELECT \\(SELECT[^;]*;)")))
                        .matches("(\\d+) \\| \\1");
            }
            demo.terminate();
            assertThat(data).doesNotExist();
            assertThat(demo.output()).doesNotContain("Exception", "ERROR", "WARN");
        }
    }

    @Test
    void aServerKeepsItsFolderAndItsPortsToItselfUntilItIsTerminated() throws Exception {
        try (FrazilProcess server = new FrazilProcess(home, Map.of("FRAZIL_DATA_DIR", "my data"), "serve")) {
            HttpRequest ready = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + server.port("HTTP") + "/readyz"))
                    .build();
            assertThat(HttpClient.newHttpClient()
                            .send(ready, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(200);
            assertThat(refusal("--data-dir", "my data")).contains("is in use by another server");
            assertThat(refusal("--pg-port", server.port("PostgreSQL"))).contains("Choose another port with --pg-port.");
            server.terminate();
            assertThat(server.output()).hasLineCount(2).contains("ready on", "stopped");
        }
    }

    @Test
    void aFolderOfOtherFilesOrOfALaterVersionIsLeftUntouched() throws Exception {
        Path folder = Files.createDirectory(home.resolve("frazil-data"));
        Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThat(refusal()).contains("is neither empty nor a Frazil data folder");

        new Storage(new LocalDisk(), failure -> {}).writeFile(folder.resolve("format"), 99, new byte[0]);
        assertThat(refusal()).contains("version");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("notes.txt", "format");
    }

    @Test
    void aBadOptionIsNamed() throws Exception {
        assertThat(refusal("--memory", "4")).contains("--memory", "such as 512m");
        assertThat(refusal("--kafka-port", "70000")).contains("--kafka-port", "is not a port");
        assertThat(refusal("--pg-prot", "1")).contains("unknown option '--pg-prot'", "--pg-port");
        assertThat(refusal("--listen", "0.0.0.0")).contains("without a password", "FRAZIL_PASSWORD");
        assertThat(home.resolve("frazil-data")).doesNotExist();
    }

    /** What {@code serve} prints as it fails, which is never a stack trace. */
    private String refusal(String... options) throws Exception {
        String[] arguments = new String[options.length + 1];
        arguments[0] = "serve";
        System.arraycopy(options, 0, arguments, 1, options.length);
        try (FrazilProcess refused = new FrazilProcess(home, Map.of(), arguments)) {
            assertThat(refused.awaitExit()).isNotZero();
            assertThat(refused.output()).doesNotContain("\tat ");
            return refused.output();
        }
    }
}
