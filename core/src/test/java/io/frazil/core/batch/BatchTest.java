package io.frazil.core.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.arrow.memory.RootAllocator;

final class BatchTest {
    private static final List<SqlType> TYPES = List.of(SqlType.INT8, SqlType.TEXT);

    @Property(tries = 200, seed = "1")
    void copyingManyRowsEqualsCopyingEach(@ForAll long seed) {
        Random random = new Random(seed);
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch inBulk = workspace.newBatch(TYPES);
            Batch oneByOne = workspace.newBatch(TYPES);
            for (int step = 0; step < 12; step++) {
                Batch source = fill(workspace.newBatch(TYPES), random);
                int from = random.nextInt(source.size());
                int count = random.nextInt(source.size() - from + 1);
                int[] picked = random.ints(count, 0, source.size()).toArray();
                boolean range = random.nextBoolean();
                if (range) {
                    inBulk.appendRange(source, from, from + count);
                } else {
                    inBulk.appendRows(source, picked, count);
                }
                for (int i = 0; i < count; i++) {
                    int row = range ? from + i : picked[i];
                    oneByOne.appendRow(source, row, source.weight(row));
                }
                assertThat(written(inBulk)).isEqualTo(written(oneByOne));
                if (random.nextInt(4) == 0) {
                    inBulk.clear();
                    oneByOne.clear();
                }
            }
        }
    }

    @Property(tries = 100, seed = "2")
    void appendingManyNullsEqualsAppendingEach(@ForAll long seed) {
        Random random = new Random(seed);
        try (RootAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator)) {
            Batch inBulk = workspace.newBatch(TYPES);
            Batch oneByOne = workspace.newBatch(TYPES);
            for (int step = 0; step < 8; step++) {
                int count = 1 + random.nextInt(40);
                for (int column = 0; column < TYPES.size(); column++) {
                    inBulk.column(column).appendNulls(count);
                }
                for (int row = 0; row < count; row++) {
                    inBulk.weights().appendLong(1);
                    oneByOne.column(0).appendNull();
                    oneByOne.column(1).appendNull();
                    oneByOne.endRow(1);
                }
                boolean clears = random.nextInt(4) == 0;
                long rest = random.nextLong();
                assertThat(written(fill(inBulk, new Random(rest))))
                        .isEqualTo(written(fill(oneByOne, new Random(rest))));
                if (clears) {
                    inBulk.clear();
                    oneByOne.clear();
                }
            }
        }
    }

    private static Batch fill(Batch batch, Random random) {
        int nullPercent = random.nextBoolean() ? 0 : random.nextInt(100);
        for (int row = random.nextInt(90); row >= 0; row--) {
            if (random.nextInt(100) < nullPercent) {
                batch.column(0).appendNull();
                batch.column(1).appendNull();
            } else {
                batch.column(0).appendLong(random.nextLong());
                batch.column(1).appendBytes(Bytes.ofUtf8(String.valueOf(row).repeat(random.nextInt(12))));
            }
            batch.endRow(row + 1);
        }
        return batch;
    }

    private static byte[] written(Batch batch) {
        Bytes out = new Bytes();
        RowForm.writeChanges(batch, out);
        return out.toArray();
    }
}
