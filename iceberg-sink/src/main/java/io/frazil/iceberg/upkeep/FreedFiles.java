package io.frazil.iceberg.upkeep;

import io.frazil.iceberg.commit.Manifests;
import io.frazil.iceberg.files.Locations;
import io.frazil.iceberg.parquet.FileNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;

/**
 * Finds the files that only expiring snapshots use. Iceberg's own cleanup looks for them after its commit, when a crash
 * would leave no record of them.
 */
final class FreedFiles {
    private FreedFiles() {}

    /** What {@code base} refers to and {@code next} does not. Files outside the table's folders are not its own to delete. */
    static List<String> between(TableMetadata base, TableMetadata next, FileIO io) {
        Predicate<Snapshot> isExpired = snapshot -> next.snapshot(snapshot.snapshotId()) == null;
        List<Snapshot> expired = base.snapshots().stream().filter(isExpired).toList();
        Map<String, ManifestFile> dead = manifestsOf(expired, io);
        Map<String, ManifestFile> kept = manifestsOf(new SnapshotLine(base).witnesses(isExpired), io);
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
