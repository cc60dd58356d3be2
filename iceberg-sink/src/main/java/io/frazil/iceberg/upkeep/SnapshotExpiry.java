package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.OwnedTable;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Expires the snapshots that stopped being current more than an age ago. So the table can be read as of any time within
 * that age, and a query of another engine has that long to finish. Iceberg keeps those that tags and branches name.
 */
final class SnapshotExpiry {
    /** Each costs a few reads, during which no commit is made. */
    private static final int MAX_SNAPSHOTS_IN_A_STEP = 64;

    private static final long SHORTEST_PAUSE_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = Duration.ofMinutes(10).toMillis();

    private final OwnedTable table;
    private final long maxAgeMillis;

    /** The least time between two expiries, so that each takes several snapshots. */
    private final long pauseMillis;

    private final Predicate<Snapshot> isHeld;
    private final InstantSource clock;
    private long nextMillis;

    SnapshotExpiry(OwnedTable table, Duration maxAge, Predicate<Snapshot> isHeld, InstantSource clock) {
        this.table = table;
        this.isHeld = isHeld;
        this.clock = clock;
        maxAgeMillis = maxAge.toMillis();
        pauseMillis = Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, maxAgeMillis / 10));
    }

    /** Expires what is due, and returns how long until more may be. */
    Duration step() {
        TableMetadata seen = table.current();
        if (seen.snapshots().size() < 2 || !seen.propertyAsBoolean(TableProperties.GC_ENABLED, true)) {
            return Upkeep.NEVER;
        }
        long now = clock.millis();
        if (now >= nextMillis) {
            long keptFrom = oldestToKeep(seen, now - maxAgeMillis);
            List<Long> due = expirable(seen, keptFrom);
            boolean tooMany = due.size() > MAX_SNAPSHOTS_IN_A_STEP;
            if (!due.isEmpty()) {
                table.expire(
                        tooMany ? due.get(MAX_SNAPSHOTS_IN_A_STEP) : keptFrom,
                        (base, next) ->
                                FreedFiles.between(base, next, table.read().io()));
            }
            long firstReplaced = seen.snapshots().get(1).timestampMillis();
            nextMillis = tooMany ? now : Math.max(now + pauseMillis, firstReplaced + maxAgeMillis);
        }
        return Duration.ofMillis(nextMillis - now);
    }

    /** The time of the snapshot that was current at {@code horizon}, or of an older one that a reader holds. */
    private long oldestToKeep(TableMetadata seen, long horizon) {
        long oldest = Long.MIN_VALUE;
        for (Snapshot ancestor : SnapshotUtil.ancestorsOf(seen.currentSnapshot().snapshotId(), seen::snapshot)) {
            if (ancestor.timestampMillis() <= horizon) {
                oldest = ancestor.timestampMillis();
                break;
            }
        }
        for (Snapshot snapshot : seen.snapshots()) {
            if (snapshot.timestampMillis() < oldest && isHeld.test(snapshot)) {
                oldest = snapshot.timestampMillis();
            }
        }
        return oldest;
    }

    /** The times, in order, of the snapshots that Iceberg would expire. */
    private List<Long> expirable(TableMetadata seen, long keptFrom) {
        if (seen.snapshots().stream().allMatch(snapshot -> snapshot.timestampMillis() >= keptFrom)) {
            return List.of();
        }
        return table.read().expireSnapshots().expireOlderThan(keptFrom).apply().stream()
                .map(Snapshot::timestampMillis)
                .sorted()
                .toList();
    }
}
