package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.frazil.core.memory.MemoryBudget;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StoreTest {
    @Test
    void saysWhyItCannotOpenAPathWithAnEmoji(@TempDir Path folder) {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")));
        assertThatThrownBy(() -> Store.open(folder.resolve("🌊"), new MemoryBudget(1 << 20), 1 << 20, failure -> {}))
                .hasMessageContaining("a path with an emoji");
    }
}
