package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.store.StoreFixture.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetRowsTest {
    /** The larger counts are far beyond the fixture's memory. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10, 5000})
    void givesEachRowsSumOnceWithRemovalsFirst(int changes, @TempDir Path folder) throws IOException {
        Random random = new Random(changes);
        Map<Row, Long> expected = new HashMap<>();
        try (StoreFixture fixture = new StoreFixture(folder);
                NetRows net = fixture.store.netRows(StoreFixture.TYPES, fixture.allocator)) {
            for (int i = 0; i < changes; i++) {
                Row row = new Row(random.nextInt(changes / 2), "text");
                long weight = 1L + random.nextInt(2);
                if (random.nextBoolean()) {
                    net.accept(fixture.one(row, weight));
                } else {
                    net.subtract(fixture.one(row, weight));
                    weight = -weight;
                }
                expected.merge(row, weight, (before, more) -> before + more == 0 ? null : before + more);
            }
            List<Integer> signs = new ArrayList<>();
            net.drainTo(batch -> {
                for (int i = 0; i < batch.size(); i++) {
                    assertThat(expected.remove(new Row(batch.column(0).getLong(i), "text")))
                            .isEqualTo(batch.weight(i));
                    signs.add(Long.signum(batch.weight(i)));
                }
            });
            assertThat(expected).isEmpty();
            assertThat(signs).isSorted();
        }
    }
}
