package io.frazil.kafka.outside;

import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The partitions that hold the recent part of an outside topic. One thread writes, and any number read. */
final class LocalCopy implements AutoCloseable {
    /** Each partition keeps up to a segment that nobody needs, and recovery reads it. Many small ones cost CPU time. */
    private static final long ALL_SEGMENTS_BYTES = 64L << 20;

    private static final long LEAST_SEGMENT_BYTES = 8L << 20;

    private final Storage storage;
    private final Path folder;
    private final Offsets start;
    private final List<PartitionLog> partitions = new CopyOnWriteArrayList<>();

    LocalCopy(Storage storage, Path folder, Offsets start) {
        this.storage = storage;
        this.folder = folder;
        this.start = start;
        long stored = storage.list(folder).stream()
                .filter(name -> name.matches("[0-9]+"))
                .count();
        growTo(Math.max(start.partitions(), (int) stored));
    }

    int partitionCount() {
        return partitions.size();
    }

    PartitionLog partition(int number) {
        return partitions.get(number);
    }

    Offsets ends() {
        return Offsets.of(partitionCount(), number -> partition(number).endOffset());
    }

    long bytesFrom(Offsets offsets) {
        long bytes = 0;
        for (int number = 0; number < partitionCount(); number++) {
            bytes += partition(number).bytesFrom(offsets.offset(number));
        }
        return bytes;
    }

    boolean isDiskNearlyFull() {
        return storage.isNearlyFull(folder);
    }

    void growTo(int count) {
        long segmentBytes = Math.max(LEAST_SEGMENT_BYTES, ALL_SEGMENTS_BYTES / Math.max(2, count));
        for (int number = partitionCount(); number < count; number++) {
            partitions.add(new PartitionLog(
                    storage, folder.resolve(Integer.toString(number)), start.offset(number), segmentBytes));
        }
    }

    void commit() {
        partitions.forEach(PartitionLog::commit);
    }

    void trim(Offsets offsets) {
        for (int number = 0; number < partitionCount(); number++) {
            partition(number).trim(offsets.offset(number));
        }
    }

    @Override
    public void close() {
        partitions.forEach(PartitionLog::close);
    }
}
