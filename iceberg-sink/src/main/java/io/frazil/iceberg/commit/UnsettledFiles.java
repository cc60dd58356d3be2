package io.frazil.iceberg.commit;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.iceberg.parquet.FileNames;
import io.frazil.log.LogReader;
import io.frazil.log.SegmentedLog;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * A local list of the files in the lake that a commit under way might leave behind. A file is listed before it is
 * created, or before the snapshots that use it expire. So a crash leaves no orphan, and since no folder is ever searched,
 * no other writer's file is taken for one.
 *
 * <p>The list is not fsynced: a power cut can leave an orphan, but cannot make a live file look like one. A record is its
 * kind, a number, and a location.
 */
public final class UnsettledFiles implements AutoCloseable {
    private static final String IN_TABLE = "./";

    /** A new file. The number is the table's last sequence number, so only later snapshots can use it. */
    private static final int CREATED = 1;

    /** A snapshot that is about to expire. The number is its identifier. */
    private static final int EXPIRING = 2;

    /** A file that only the snapshots listed as expiring use. */
    private static final int FREED = 3;

    private final SegmentedLog log;

    /** The records before this are of commits that have landed, or of a draft. */
    private long settledEnd;

    private record Entry(int kind, long number, String location) {}

    public UnsettledFiles(Storage storage, Path folder) {
        log = storage.openLog(folder, Long.MAX_VALUE);
    }

    @Override
    public void close() {
        log.close();
    }

    boolean isEmpty() {
        return log.end() == 0;
    }

    /** Lists a file that is about to be created, or a metadata file that is about to be dropped. */
    void add(String location, TableMetadata table) {
        append(CREATED, table.lastSequenceNumber(), location, table);
    }

    void addFreed(TableMetadata base, TableMetadata next, Collection<String> locations) {
        base.snapshots().stream()
                .filter(snapshot -> next.snapshot(snapshot.snapshotId()) == null)
                .forEach(snapshot -> append(EXPIRING, snapshot.snapshotId(), "", base));
        locations.forEach(location -> append(FREED, 0, location, base));
    }

    /**
     * Deletes the listed files that the table does not use, and empties the list.
     *
     * @param table the table just after a commit by the caller, so that no earlier attempt can still land
     */
    void settleAll(TableMetadata table, FileIO io) {
        List<Entry> entries = read(0, table);
        long since = entries.stream()
                .filter(entry -> entry.kind() == CREATED && !isVersion(entry.location()))
                .mapToLong(Entry::number)
                .min()
                .orElse(Long.MAX_VALUE);
        Set<String> used = since == Long.MAX_VALUE ? Set.of() : usedSince(since, table, io);
        deleteUnused(entries, location -> used.contains(FileNames.of(location)), table, io);
        clear();
    }

    /**
     * As {@link #settleAll}, but quicker, after a commit that is known to have landed. It uses all its data and delete
     * files, but not the manifests that it merged away or wrote for a retry.
     *
     * @param keepsList whether a draft's files are listed too, and must stay so
     */
    void settleCommit(TableMetadata table, @Nullable Snapshot committed, FileIO io, boolean keepsList) {
        Predicate<String> isUsed = location -> !location.endsWith(".avro")
                || committed == null
                || committed.manifestListLocation().equals(location)
                || committed.allManifests(io).stream()
                        .anyMatch(manifest -> manifest.path().equals(location));
        deleteUnused(read(settledEnd, table), isUsed, table, io);
        if (keepsList) {
            settledEnd = log.end();
        } else {
            clear();
        }
    }

    private void clear() {
        log.truncate(0);
        settledEnd = 0;
    }

    private static void deleteUnused(List<Entry> entries, Predicate<String> isUsed, TableMetadata table, FileIO io) {
        Set<String> versions = new HashSet<>(Set.of(FileNames.of(table.metadataFileLocation())));
        table.previousFiles().forEach(previous -> versions.add(FileNames.of(previous.file())));
        boolean expired =
                entries.stream().noneMatch(entry -> entry.kind() == EXPIRING && table.snapshot(entry.number()) != null);
        for (Entry entry : entries) {
            String location = entry.location();
            boolean unused = entry.kind() == CREATED
                    ? !(isVersion(location) ? versions.contains(FileNames.of(location)) : isUsed.test(location))
                    : entry.kind() == FREED && expired;
            if (unused) {
                io.deleteFile(location);
            }
        }
    }

    /** The names of the files that were written after a sequence number, which in format 1 is always 0, and are in use. */
    private static Set<String> usedSince(long since, TableMetadata table, FileIO io) {
        Set<String> names = new HashSet<>();
        for (Snapshot snapshot : table.snapshots()) {
            if (snapshot.sequenceNumber() > since || snapshot.sequenceNumber() == 0) {
                names.add(FileNames.of(snapshot.manifestListLocation()));
                for (ManifestFile manifest : snapshot.allManifests(io)) {
                    boolean later = manifest.sequenceNumber() > since || manifest.sequenceNumber() == 0;
                    if (later && names.add(FileNames.of(manifest.path()))) {
                        Manifests.forEachLiveFile(manifest, table, io, file -> names.add(FileNames.of(file)));
                    }
                }
            }
        }
        return names;
    }

    private static boolean isVersion(String location) {
        return FileNames.of(location).contains(".metadata.json");
    }

    /** A location is relative to its table if it can be, so that the list still holds after the warehouse has moved. */
    private void append(int kind, long number, String location, TableMetadata table) {
        String folder = table.location() + "/";
        String listed = location.startsWith(folder) ? IN_TABLE + location.substring(folder.length()) : location;
        log.append(new Bytes().appendByte(kind).appendLong(number).appendUtf8(listed));
    }

    private List<Entry> read(long from, TableMetadata table) {
        List<Entry> entries = new ArrayList<>();
        try (LogReader records = log.read(from, log.end())) {
            while (records.next()) {
                entries.add(parse(records.record(), table));
            }
        }
        return entries;
    }

    private static Entry parse(ByteReader record, TableMetadata table) {
        int kind = record.readByte();
        long number = 0;
        if (kind >= CREATED && kind <= FREED) {
            number = record.readLong();
        } else {
            // In data format 1 each record is a new file, after an epoch, whose first byte is 0 or 255.
            kind = CREATED;
            record.skip(Long.BYTES - 1);
        }
        String listed = Utf8.decode(record.array(), record.position(), record.remaining());
        return new Entry(
                kind,
                number,
                listed.startsWith(IN_TABLE) ? table.location() + "/" + listed.substring(IN_TABLE.length()) : listed);
    }
}
