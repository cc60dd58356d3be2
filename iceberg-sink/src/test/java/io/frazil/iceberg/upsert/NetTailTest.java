package io.frazil.iceberg.upsert;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import io.frazil.log.spool.Spool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class NetTailTest {
    private static final int KEYS = 300;
    private static final List<Field> PAIR = List.of(new Field("k", SqlType.INT8), new Field("v", SqlType.INT8));

    private record Row(long key, long value) {}

    /** Rows come and go at random, so keys often have several. */
    @ParameterizedTest
    @ValueSource(longs = {1 << 20, 1000})
    void historyAndTailTogetherAreTheQuerysRows(long memoryBytes, @TempDir Path folder) {
        List<Row> history = new ArrayList<>();
        for (int key = 0; key < KEYS; key += 2) {
            history.add(new Row(key, 0));
        }
        List<Row> expected = new ArrayList<>(history);
        Cell[] values = {new Cell(), new Cell()};
        Random random = new Random(1);
        try (Spool spool = new Spool(new Storage(new LocalDisk(), failure -> {}), folder, 0);
                RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            ChangeWriter writer = new ChangeWriter(spool, new PrimaryKey(PAIR, List.of(0)), values);
            for (int change = 1; change <= 1000; change++) {
                boolean inserts = expected.isEmpty() || random.nextBoolean();
                Row row = inserts
                        ? new Row(random.nextInt(KEYS), random.nextInt(3))
                        : expected.remove(random.nextInt(expected.size()));
                if (inserts) {
                    expected.add(row);
                }
                values[0].setLong(row.key());
                values[1].setLong(row.value());
                writer.add(row.value(), inserts ? 1 : -1);
                if (change % 100 == 0) {
                    writer.endEpoch(change);
                }
            }

            List<String> replaced = new ArrayList<>();
            NetTail tail = NetTail.of(() -> spool.read(0, spool.end()), key -> replaced.add(hex(key)), memoryBytes);
            RowKeys keys = new RowKeys(List.of(SqlType.INT8));
            List<Row> found = new ArrayList<>(history);
            found.removeIf(row -> replaced.remove(hex(keys.of(new Cell[] {new Cell().setLong(row.key())}))));
            Batch batch = workspace.newBatch(Field.types(PAIR));
            try (BatchCursor rows = tail.cursor(new int[] {0, 1}, batch)) {
                while (rows.next() != null) {
                    for (int row = 0; row < batch.size(); row++) {
                        found.add(new Row(
                                batch.column(0).getLong(row), batch.column(1).getLong(row)));
                    }
                }
            }
            assertThat(replaced).isEmpty();
            assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(tail.rowChange()).isEqualTo(expected.size() - history.size());
        }
    }

    private static String hex(Bytes key) {
        return HexFormat.of().formatHex(key.toArray());
    }
}
