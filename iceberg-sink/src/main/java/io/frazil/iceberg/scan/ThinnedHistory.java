package io.frazil.iceberg.scan;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Finds snapshots by time where upkeep has thinned them out. Iceberg's log of snapshots ends at the first gap, so a table
 * property says how far back the snapshots that are left stand for those between them.
 */
public final class ThinnedHistory {
    private static final String SINCE = "frazil.thinned-since";

    private ThinnedHistory() {}

    /** What to commit with an expiry of the snapshots before {@code keptFrom}, which {@code thins} later ones or not. */
    public static Map<String, String> properties(TableMetadata table, long keptFrom, boolean thins) {
        return thins || table.properties().containsKey(SINCE)
                ? Map.of(SINCE, Long.toString(Math.max(keptFrom, table.propertyAsLong(SINCE, 0))))
                : Map.of();
    }

    /** The last snapshot that was committed at or before a time. */
    public static Optional<Snapshot> lastBefore(Iterable<Snapshot> snapshots, long millis) {
        return StreamSupport.stream(snapshots.spliterator(), false)
                .filter(snapshot -> snapshot.timestampMillis() <= millis)
                .max(Comparator.comparingLong(Snapshot::timestampMillis).thenComparingLong(Snapshot::sequenceNumber));
    }

    /** The snapshot that stands for a time before the table's log begins. */
    static Optional<Snapshot> at(Table table, long millis) {
        long since = PropertyUtil.propertyAsLong(table.properties(), SINCE, Long.MAX_VALUE);
        return lastBefore(table.snapshots(), millis).filter(snapshot -> snapshot.timestampMillis() >= since);
    }
}
