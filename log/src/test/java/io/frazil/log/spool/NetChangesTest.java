package io.frazil.log.spool;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NetChangesTest {
    @Test
    void sumsAreRightWhenTheySpill(@TempDir Path folder) {
        Random random = new Random(1);
        Map<Long, Long> expected = new HashMap<>();
        Map<Long, Long> found = new HashMap<>();
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator);
                NetChanges changes =
                        new NetChanges(new Storage(new LocalDisk(), failure -> {}), folder.resolve("s"), 5_000)) {
            Batch batch = workspace.newBatch(List.of(SqlType.INT8));
            for (int i = 0; i < 3000; i++) {
                long value = random.nextInt(500);
                long weight = random.nextBoolean() ? 1 : -1;
                batch.column(0).appendLong(value);
                batch.endRow(weight);
                expected.merge(value, weight, Long::sum);
            }
            changes.add(batch);
            assertThat(folder).isNotEmptyDirectory();
            Cell value = new Cell();
            changes.drainTo((row, weight) -> {
                RowForm.read(row, true, value);
                assertThat(found.put(value.getLong(), weight)).isNull();
            });
        }
        expected.values().removeIf(weight -> weight == 0);
        assertThat(found).isEqualTo(expected);
        assertThat(folder).isEmptyDirectory();
    }
}
