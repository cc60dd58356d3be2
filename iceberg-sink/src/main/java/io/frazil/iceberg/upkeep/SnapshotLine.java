package io.frazil.iceberg.upkeep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/**
 * A table's snapshots in the order of their commits. Each descends from the one before it, perhaps through some that have
 * been thinned out, except at a <em>turn</em>, such as a rollback makes. Nothing at a turn is thinned out, so it can
 * always be told from a gap.
 */
final class SnapshotLine {
    private final TableMetadata table;
    private final List<Snapshot> snapshots;

    /** The snapshots at turns, those that they descend from, and those that a tag or a branch names. */
    private final Set<Long> landmarks = new HashSet<>();

    SnapshotLine(TableMetadata table) {
        this.table = table;
        snapshots = table.snapshots().stream()
                .sorted(Comparator.comparingLong(Snapshot::sequenceNumber).thenComparingLong(Snapshot::timestampMillis))
                .toList();
        table.refs().values().forEach(ref -> landmarks.add(ref.snapshotId()));
        for (int i = 1; i < snapshots.size(); i++) {
            Snapshot snapshot = snapshots.get(i);
            if (!follows(snapshots.get(i - 1), snapshot)) {
                landmarks.add(snapshots.get(i - 1).snapshotId());
                landmarks.add(snapshot.snapshotId());
                landmarks.add(snapshot.parentId());
            }
        }
    }

    /**
     * The snapshots, oldest first, that were replaced before a time, and within the slot of time in which they were made.
     *
     * @param newest how many at the end are left out
     */
    List<Snapshot> shortLived(long replacedBefore, long slotMillis, int newest) {
        List<Snapshot> found = new ArrayList<>();
        if (hasOtherBranches()) {
            return found;
        }
        for (int i = 1; i < snapshots.size() - newest; i++) {
            Snapshot snapshot = snapshots.get(i);
            long replaced = snapshots.get(i + 1).timestampMillis();
            if (replaced < replacedBefore
                    && replaced / slotMillis == snapshot.timestampMillis() / slotMillis
                    && !landmarks.contains(snapshot.snapshotId())) {
                found.add(snapshot);
            }
        }
        return found;
    }

    /**
     * Kept snapshots that use every file which an expired and a kept one share. A file passes from one snapshot to another
     * only through those in between, though the current one may have had it added again.
     */
    List<Snapshot> witnesses(Predicate<Snapshot> isExpired) {
        boolean needsAll = hasOtherBranches();
        List<Snapshot> found = new ArrayList<>();
        for (int i = 0; i < snapshots.size(); i++) {
            Snapshot snapshot = snapshots.get(i);
            boolean bordersExpired = (i > 0 && isExpired.test(snapshots.get(i - 1)))
                    || (i + 1 < snapshots.size() && isExpired.test(snapshots.get(i + 1)));
            if (!isExpired.test(snapshot)
                    && (needsAll || bordersExpired || landmarks.contains(snapshot.snapshotId()))) {
                found.add(snapshot);
            }
        }
        return found;
    }

    private boolean follows(Snapshot earlier, Snapshot later) {
        Long parent = later.parentId();
        return parent != null
                && (parent == earlier.snapshotId()
                        || (table.snapshot(parent) == null && later.sequenceNumber() > earlier.sequenceNumber() + 1));
    }

    private boolean hasOtherBranches() {
        return table.refs().values().stream().filter(SnapshotRef::isBranch).count() > 1;
    }
}
