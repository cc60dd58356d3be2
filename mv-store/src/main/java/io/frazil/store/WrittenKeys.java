package io.frazil.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys that some transactions have written in one table and in its unique indexes. Checking one more takes time for
 * its own keys, however many small transactions are here. Those that are added must stay open and unchanged.
 */
public final class WrittenKeys {
    private final Union rows = new Union();
    private final Map<Long, Union> byIndex = new HashMap<>();

    public void add(TableWrites writes) {
        rows.add(writes.history());
        writes.uniques()
                .forEach((index, keys) ->
                        byIndex.computeIfAbsent(index, id -> new Union()).add(keys.history()));
    }

    /** Whether {@code writes} has any of these keys. */
    public boolean overlaps(TableWrites writes) {
        for (Map.Entry<Long, UniqueKeys> unique : writes.uniques().entrySet()) {
            Union taken = byIndex.get(unique.getKey());
            if (taken != null && taken.overlaps(unique.getValue().history())) {
                return true;
            }
        }
        return rows.overlaps(writes.history());
    }

    private static final class Union {
        private static final int MOST_COPIED_CHANGES = 1024;

        /** The first, which is often the only one, and those that are too large to copy. */
        private final List<WriteHistory> parts = new ArrayList<>();

        /** The keys of all the others. It is one of the parts. */
        private @Nullable WriteHistory copied;

        void add(WriteHistory history) {
            if (parts.isEmpty() || history.size() > MOST_COPIED_CHANGES) {
                parts.add(history);
                return;
            }
            if (copied == null) {
                copied = new WriteHistory();
                parts.add(copied);
            }
            copied.addKeysOf(history);
        }

        boolean overlaps(WriteHistory history) {
            for (WriteHistory part : parts) {
                if (part.overlaps(history)) {
                    return true;
                }
            }
            return false;
        }
    }
}
