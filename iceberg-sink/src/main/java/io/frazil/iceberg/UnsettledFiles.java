package io.frazil.iceberg;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * A local list of the files in the lake that a commit under way might leave behind, each with that commit's epoch. A
 * file is listed before it is created, so a crash leaves no orphan, and no other writer's file is ever taken for one.
 *
 * <p>The list is not fsynced: a power cut can leave an orphan, but cannot make a live file look like one.
 */
final class UnsettledFiles implements AutoCloseable {
    private static final String IN_TABLE = "./";

    private final SegmentedLog log;

    UnsettledFiles(Storage storage, Path folder) {
        log = storage.openLog(folder, Long.MAX_VALUE);
    }

    boolean isEmpty() {
        return log.end() == 0;
    }

    /** Lists a file, relative to its table if it can be, so that the list still holds after the warehouse has moved. */
    void add(long epoch, String location, String tableLocation) {
        String folder = tableLocation + "/";
        String listed = location.startsWith(folder) ? IN_TABLE + location.substring(folder.length()) : location;
        log.append(new Bytes().appendLong(epoch).appendUtf8(listed));
    }

    /**
     * Deletes the listed files that the table does not use, and empties the list.
     *
     * @param table the table just after a commit by the caller, so that no earlier attempt can still land
     * @param committed the sink's marker in that table
     */
    void settle(TableMetadata table, Marker committed, FileIO io) {
        Set<String> versions = new HashSet<>(Set.of(table.metadataFileLocation()));
        table.previousFiles().forEach(previous -> versions.add(previous.file()));
        try (LogReader entries = log.read(0, log.end())) {
            while (entries.next()) {
                ByteReader entry = entries.record();
                long epoch = entry.readLong();
                String listed = Utf8.decode(entry.array(), entry.position(), entry.remaining());
                String location = listed.startsWith(IN_TABLE)
                        ? table.location() + "/" + listed.substring(IN_TABLE.length())
                        : listed;
                boolean used = location.endsWith(".metadata.json")
                        ? versions.contains(location)
                        : epoch <= committed.epoch() && isUsedByCommit(location, table, committed.sinkId(), epoch, io);
                if (!used) {
                    io.deleteFile(location);
                }
            }
        }
        log.truncate(0);
    }

    @Override
    public void close() {
        log.close();
    }

    /** A commit that landed uses all its data files, but not the manifests that it merged away or wrote for a retry. */
    private static boolean isUsedByCommit(String location, TableMetadata table, String sinkId, long epoch, FileIO io) {
        if (location.endsWith(".parquet")) {
            return true;
        }
        Optional<Snapshot> snapshot = table.snapshots().stream()
                .filter(candidate -> MarkerProperties.names(candidate.summary(), sinkId, epoch))
                .findFirst();
        // If the snapshot has expired, later ones may still share its manifests.
        return snapshot.isEmpty()
                || snapshot.get().manifestListLocation().equals(location)
                || snapshot.get().allManifests(io).stream()
                        .anyMatch(manifest -> manifest.path().equals(location));
    }
}
