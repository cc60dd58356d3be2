package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.scan.ThinnedHistory;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Expires the snapshots that stopped being current more than an age ago, so the table can be read as of any time within
 * that age. Iceberg keeps those that tags and branches name.
 *
 * <p>Every commit writes the list of all snapshots, so those of a busy table are also thinned out: the age is cut into
 * slots, and of the older snapshots only the last in each slot stays.
 */
final class SnapshotExpiry {
    /** Each costs a few reads, during which no commit is made. */
    private static final int MAX_SNAPSHOTS_IN_A_STEP = 64;

    private static final long SHORTEST_PAUSE_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = Duration.ofMinutes(10).toMillis();

    /** Of five days, each is a quarter of an hour. */
    private static final int SLOTS = 480;

    /** How long a query of another engine has to finish, however busy the table is. */
    private static final long UNTHINNED_MILLIS = Duration.ofHours(1).toMillis();

    private final OwnedTable table;
    private final int thinAfter;
    private final long maxAgeMillis;

    /** The least time between two expiries, so that each takes several snapshots. */
    private final long pauseMillis;

    private final Predicate<Snapshot> isHeld;
    private final InstantSource clock;
    private long nextMillis;

    SnapshotExpiry(OwnedTable table, UpkeepSettings settings, Predicate<Snapshot> isHeld, InstantSource clock) {
        this.table = table;
        this.isHeld = isHeld;
        this.clock = clock;
        maxAgeMillis = settings.maxAgeMillis();
        thinAfter = settings.thinAfter();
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
            long held = oldestHeld(seen);
            long keptFrom = Math.min(held, currentAt(seen, now - maxAgeMillis));
            boolean hasMore = expireOld(seen, keptFrom) || thinOut(Math.min(held, now - UNTHINNED_MILLIS), keptFrom);
            nextMillis = hasMore ? now : now + pauseMillis;
        }
        long firstReplaced = seen.snapshots().get(1).timestampMillis();
        long due = isCrowded(seen) ? nextMillis : Math.max(nextMillis, firstReplaced + maxAgeMillis);
        return Duration.ofMillis(due - now);
    }

    /** Returns whether more are due than it took. */
    private boolean expireOld(TableMetadata seen, long keptFrom) {
        List<Long> due = expirable(seen, keptFrom);
        boolean tooMany = due.size() > MAX_SNAPSHOTS_IN_A_STEP;
        if (!due.isEmpty()) {
            expire(tooMany ? due.get(MAX_SNAPSHOTS_IN_A_STEP) : keptFrom, List.of());
        }
        return tooMany;
    }

    /** Returns whether more are due than it took. */
    private boolean thinOut(long replacedBefore, long keptFrom) {
        if (!isCrowded(table.current())) {
            return false;
        }
        List<Snapshot> due = new SnapshotLine(table.current())
                .shortLived(replacedBefore, Math.max(1, maxAgeMillis / SLOTS), thinAfter);
        if (!due.isEmpty()) {
            expire(keptFrom, due.subList(0, Math.min(due.size(), MAX_SNAPSHOTS_IN_A_STEP)));
        }
        return due.size() > MAX_SNAPSHOTS_IN_A_STEP;
    }

    private void expire(long keptFrom, List<Snapshot> thinnedOut) {
        table.expire(
                keptFrom,
                thinnedOut,
                ThinnedHistory.properties(table.current(), keptFrom, !thinnedOut.isEmpty()),
                (base, next) -> FreedFiles.between(base, next, table.read().io()));
    }

    private boolean isCrowded(TableMetadata seen) {
        return thinAfter > 0 && seen.snapshots().size() > thinAfter;
    }

    private long oldestHeld(TableMetadata seen) {
        return seen.snapshots().stream()
                .filter(isHeld)
                .mapToLong(Snapshot::timestampMillis)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** The time of the snapshot that a reader would get for {@code horizon}, or 0 if there is none. */
    private static long currentAt(TableMetadata seen, long horizon) {
        for (Snapshot ancestor : SnapshotUtil.ancestorsOf(seen.currentSnapshot().snapshotId(), seen::snapshot)) {
            if (ancestor.timestampMillis() <= horizon) {
                return ancestor.timestampMillis();
            }
        }
        return ThinnedHistory.lastBefore(seen.snapshots(), horizon)
                .map(Snapshot::timestampMillis)
                .orElse(0L);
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
