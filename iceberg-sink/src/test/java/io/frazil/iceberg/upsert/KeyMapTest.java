package io.frazil.iceberg.upsert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.bytes.Bytes;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class KeyMapTest {
    private final Storage storage = new Storage(new LocalDisk(), failure -> {});

    @Test
    void agreesWithAMapWhileItGrows(@TempDir Path folder) {
        Random random = new Random(1);
        Map<String, Long> expected = new HashMap<>();
        try (KeyMap map = new KeyMap(storage, folder.resolve("index"), 0)) {
            for (long step = 0; step < 40_000; step++) {
                // On both sides of the length at which keys are digested.
                String key = "\0".repeat(12 * random.nextInt(3)) + random.nextInt(20_000);
                boolean removes = random.nextInt(5) == 0;
                Long old = removes ? expected.remove(key) : expected.put(key, step);
                long found = removes ? map.remove(Bytes.ofUtf8(key)) : map.put(Bytes.ofUtf8(key), step);
                assertThat(found).isEqualTo(old == null ? KeyMap.NONE : old);
            }
            assertThat(expected).hasSizeGreaterThan(20_000);
            expected.forEach((key, value) ->
                    assertThat(map.replace(Bytes.ofUtf8(key), value::equals, 0)).isTrue());
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void chroniclesAnalyticsAreLeftOutAndDisabled(@TempDir Path folder) {
        new KeyMap(storage, folder.resolve("index"), 0).close();
        assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
                .isInstanceOf(ClassNotFoundException.class);
        assertThat(System.getProperty("chronicle.analytics.disable")).isEqualTo("true");
        assertThat(AnalyticsFacade.isEnabled()).isFalse();
    }
}
