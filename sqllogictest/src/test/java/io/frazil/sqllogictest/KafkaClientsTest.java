package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kafka clients other than Java's. It needs kcat and npm. */
@Tag("full")
@Timeout(180)
final class KafkaClientsTest {
    private static final Path PROGRAMS = Path.of("src/test/kafka-clients").toAbsolutePath();

    @TempDir
    private Path folder;

    private EmbeddedFrazil frazil;

    @BeforeEach
    void start() throws Exception {
        frazil = new EmbeddedFrazil();
    }

    @AfterEach
    void stop() throws Exception {
        frazil.close();
    }

    @Test
    void kcatGoesOnFromItsGroupsOffsetsAfterACrash() throws Exception {
        kcat("a:one\nb:\n", "-P", "-t", "words", "-K:", "-Z", "-H", "trace=1", "-z", "zstd");
        assertThat(consumeInGroup()).containsExactly("0 a one trace=1", "1 b NULL trace=1");
        frazil.restart(true);
        kcat("c:three\n", "-P", "-t", "words", "-K:", "-H", "trace=2", "-z", "lz4");
        assertThat(consumeInGroup()).containsExactly("2 c three trace=2");
        assertThat(kcat("", "-Q", "-t", "words:0:1")).containsExactly("words [0] offset 0");
    }

    @Test
    void kafkajs() throws Exception {
        for (String file : List.of("package.json", "with_kafkajs.mjs")) {
            Files.copy(PROGRAMS.resolve(file), folder.resolve(file));
        }
        run("", List.of("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"));
        run("", List.of("node", "with_kafkajs.mjs", frazil.bootstrap()));
        try (Client sql = new Client(frazil.connect())) {
            sql.run(
                    "CREATE SOURCE clicks (n int) WITH (connector = 'kafka', topic = 'clicks') FORMAT PLAIN ENCODE JSON",
                    "FLUSH");
            assertThat(sql.row("SELECT count(*), sum(n) FROM clicks")).isEqualTo("6 | 7");
        }
    }

    private List<String> consumeInGroup() throws Exception {
        return kcat(
                "", "-G", "readers", "-X", "auto.offset.reset=earliest", "-e", "-Z", "-f", "%o %k %s %h\n", "words");
    }

    private List<String> kcat(String input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("kcat", "-b", frazil.bootstrap()));
        command.addAll(List.of(arguments));
        return run(input, command);
    }

    private List<String> run(String input, List<String> command) throws Exception {
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            int status = process.waitFor();
            assertThat(status).as(Files.readString(errors)).isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
