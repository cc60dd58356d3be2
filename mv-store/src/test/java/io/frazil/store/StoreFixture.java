package io.frazil.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.type.SqlType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.arrow.memory.RootAllocator;

/** A store with a tiny budget, over rows of a bigint and a text. */
final class StoreFixture implements AutoCloseable {
    static final List<SqlType> TYPES = List.of(SqlType.INT8, SqlType.TEXT);
    static final List<Integer> ALL_COLUMNS = List.of(0, 1);

    record Row(long id, String text) {}

    final RootAllocator allocator = new RootAllocator();
    final MemoryBudget budget = new MemoryBudget(32 << 10);
    private final Workspace workspace = new Workspace(allocator);
    private final Batch batch = workspace.newBatch(TYPES);
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final Path folder;
    Store store;

    StoreFixture(Path folder) throws IOException {
        this.folder = folder;
        store = Store.open(folder, budget, 8 << 20, failures::add);
    }

    /** Loses all that no checkpoint holds. */
    void reopen() throws IOException {
        store.close();
        store = Store.open(folder, budget, 8 << 20, failures::add);
    }

    void checkpoint(String manifest) {
        CompletableFuture<Void> durable = new CompletableFuture<>();
        store.checkpoint(() -> Bytes.ofUtf8(manifest).toArray(), () -> durable.complete(null));
        durable.join();
    }

    Batch one(Row row, long weight) {
        batch.clear();
        batch.column(0).appendLong(row.id());
        batch.column(1).appendBytes(Bytes.ofUtf8(row.text()));
        batch.endRow(weight);
        return batch;
    }

    static Map<Row, Long> read(BatchCursor cursor) {
        Map<Row, Long> rows = new HashMap<>();
        try (cursor) {
            cursor.drainTo(batch -> {
                for (int i = 0; i < batch.size(); i++) {
                    Row row = new Row(
                            batch.column(0).getLong(i),
                            batch.column(1).getBytes(i, new Bytes()).toString());
                    rows.merge(row, batch.weight(i), Long::sum);
                }
            });
        }
        return rows;
    }

    @Override
    public void close() {
        store.close();
        workspace.close();
        allocator.close();
        assertThat(failures).isEmpty();
    }
}
