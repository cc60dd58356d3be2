package io.frazil.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Vault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

final class ConcealingLogTest {
    @Test
    void masksLinesAndTheCausesInStackTraces() {
        Vault vault = new Vault();
        vault.put(1, "client:hunter2");
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        PrintStream log = new ConcealingLog(new PrintStream(written, true, UTF_8), vault);

        log.println("could not reach https://ann:unknown@lake/x");
        new IllegalStateException("failed", new IOException("refused hunter2")).printStackTrace(log);

        assertThat(written.toString(UTF_8))
                .contains("https://ann:********@lake/x", "refused ********")
                .doesNotContain("hunter2");
    }
}
