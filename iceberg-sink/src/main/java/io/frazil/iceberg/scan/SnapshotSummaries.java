package io.frazil.iceberg.scan;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.Snapshot;

/** What snapshots say of themselves. Format 1 lets a snapshot go without a summary, and any engine may leave totals out. */
public final class SnapshotSummaries {
    private SnapshotSummaries() {}

    public static Map<String, String> of(Snapshot snapshot) {
        return requireNonNullElse(snapshot.summary(), Map.of());
    }

    public static OptionalLong total(Snapshot snapshot, String property) {
        String value = of(snapshot).get(property);
        return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
    }
}
