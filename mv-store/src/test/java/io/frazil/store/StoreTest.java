package io.frazil.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.frazil.core.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StoreTest {
    @Test
    void saysWhyItCannotOpenAPathWithAnEmoji(@TempDir Path folder) {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")));
        assertThatThrownBy(() -> Store.open(folder.resolve("🌊"), new MemoryBudget(1 << 20), 1 << 20, failure -> {}))
                .hasMessageContaining("a path with an emoji");
    }

    @Test
    void refusesAListOfChecksumsOfALaterVersion(@TempDir Path folder) throws IOException {
        String content = "2\nlines of another form";
        CRC32C checksum = new CRC32C();
        checksum.update(content.getBytes(UTF_8));
        Files.writeString(folder.resolve("checksums"), Long.toHexString(checksum.getValue()) + "\n" + content);

        assertThatThrownBy(() -> CheckpointSums.verify(folder))
                .hasMessageEndingWith("has format 2, which needs a later version of Frazil");
    }
}
