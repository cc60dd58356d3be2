package io.frazil.log.spool;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ChangesByKeyTest {
    private static final List<Field> COLUMNS =
            List.of(new Field("value", SqlType.INT8), new Field("key", SqlType.INT8));

    @ParameterizedTest
    @ValueSource(longs = {10_000, Long.MAX_VALUE})
    void eachChangedKeyComesOnceWithItsRowsBeforeAndAfter(long memoryLimit, @TempDir Path folder) {
        Random random = new Random(1);
        Storage storage = new Storage(new LocalDisk(), failure -> {});
        Map<Long, Long> table = new HashMap<>();
        Map<Long, Long> copy = new HashMap<>();
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator);
                ChangesByKey changes = new ChangesByKey(
                        COLUMNS,
                        List.of(1),
                        ChangesByKey.Presence.TRUSTED,
                        storage,
                        folder.resolve("s"),
                        memoryLimit)) {
            Batch batch = workspace.newBatch(Field.types(COLUMNS));
            for (int epoch = 0; epoch < 3; epoch++) {
                batch.clear();
                for (int i = 0; i < 1500; i++) {
                    long key = random.nextInt(600);
                    append(key, table.remove(key), -1, batch);
                    if (random.nextInt(4) > 0) {
                        table.put(key, (long) random.nextInt(3));
                        append(key, table.get(key), 1, batch);
                    }
                }
                changes.add(batch);
                List<Long> keys = new ArrayList<>();
                changes.drainTo((before, after) -> {
                    long key = (after == null ? before : after)[1].getLong();
                    keys.add(key);
                    Long old = after == null ? copy.remove(key) : copy.put(key, after[0].getLong());
                    assertThat(old)
                            .isEqualTo(before == null ? null : before[0].getLong())
                            .isNotEqualTo(copy.get(key));
                });
                assertThat(keys).doesNotHaveDuplicates();
                assertThat(copy).isEqualTo(table);
            }
        }
    }

    private static void append(long key, Long value, long weight, Batch batch) {
        if (value != null) {
            batch.column(0).appendLong(value);
            batch.column(1).appendLong(key);
            batch.endRow(weight);
        }
    }
}
