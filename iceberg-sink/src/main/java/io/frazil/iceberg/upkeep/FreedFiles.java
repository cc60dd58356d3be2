package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.Manifests;
import io.frazil.iceberg.files.Locations;
import io.frazil.iceberg.parquet.FileNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Finds the files that only expiring snapshots use. Iceberg's own cleanup looks for them after its commit, when a crash
 * would leave no record of them.
 */
final class FreedFiles {
    private FreedFiles() {}

    /** What {@code base} refers to and {@code next} does not. Files outside the table's folders are not its own to delete. */
    static List<String> between(TableMetadata base, TableMetadata next, FileIO io) {
        List<Snapshot> expired = base.snapshots().stream()
                .filter(snapshot -> next.snapshot(snapshot.snapshotId()) == null)
                .toList();
        Map<String, ManifestFile> dead = manifestsOf(expired, io);
        Map<String, ManifestFile> kept = manifestsOf(witnesses(expired, next), io);
        dead.keySet().removeAll(kept.keySet());

        Map<String, String> freed = new HashMap<>();
        Consumer<String> free = location -> freed.put(FileNames.of(location), location);
        Consumer<String> keep = location -> freed.remove(FileNames.of(location));
        dead.values().forEach(manifest -> Manifests.forEachLiveFile(manifest, base, io, free));
        for (ManifestFile manifest : kept.values()) {
            if (!freed.isEmpty()) {
                Manifests.forEachLiveFile(manifest, base, io, keep);
            }
        }
        dead.values().forEach(manifest -> free.accept(manifest.path()));
        expired.stream()
                .map(Snapshot::manifestListLocation)
                .filter(Objects::nonNull)
                .forEach(free);
        statistics(base).forEach(free);
        statistics(next).forEach(keep);

        List<String> folders = Stream.of(
                        base.location(),
                        base.properties().get(TableProperties.WRITE_DATA_LOCATION),
                        base.properties().get(TableProperties.WRITE_METADATA_LOCATION))
                .filter(Objects::nonNull)
                .toList();
        return freed.values().stream()
                .filter(location -> folders.stream().anyMatch(folder -> Locations.isUnder(location, folder)))
                .toList();
    }

    /**
     * Kept snapshots that use every file which an expired and a kept one share. If those that are kept are one line, and
     * all newer, a file can have come down to them only through the oldest. The newest may have had it added again.
     */
    private static List<Snapshot> witnesses(List<Snapshot> expired, TableMetadata next) {
        Snapshot newest = next.currentSnapshot();
        Set<Long> line = new HashSet<>();
        Snapshot oldest = newest;
        for (Snapshot ancestor : SnapshotUtil.ancestorsOf(newest.snapshotId(), next::snapshot)) {
            line.add(ancestor.snapshotId());
            oldest = ancestor;
        }
        long start = oldest.timestampMillis();
        boolean isOneLine = line.size() == next.snapshots().size()
                && expired.stream().allMatch(snapshot -> snapshot.timestampMillis() < start);
        return isOneLine ? List.of(oldest, newest) : next.snapshots();
    }

    private static Map<String, ManifestFile> manifestsOf(List<Snapshot> snapshots, FileIO io) {
        Map<String, ManifestFile> byName = new HashMap<>();
        for (Snapshot snapshot : snapshots) {
            snapshot.allManifests(io).forEach(manifest -> byName.put(FileNames.of(manifest.path()), manifest));
        }
        return byName;
    }

    private static Stream<String> statistics(TableMetadata table) {
        return Stream.concat(
                table.statisticsFiles().stream().map(StatisticsFile::path),
                table.partitionStatisticsFiles().stream().map(PartitionStatisticsFile::path));
    }
}
