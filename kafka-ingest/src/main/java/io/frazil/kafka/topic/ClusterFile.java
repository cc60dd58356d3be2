package io.frazil.kafka.topic;

import io.frazil.core.bytes.Bytes;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.Uuid;

/** The cluster's id, and how far producer ids have been handed out. They are reserved a block at a time. */
final class ClusterFile {
    private static final int VERSION = 1;
    private static final int BLOCK = 1000;

    private final Storage storage;
    private final Path file;
    private final Uuid id;
    private long nextProducerId;
    private long reservedEnd;

    ClusterFile(Storage storage, Path file) {
        this.storage = storage;
        this.file = file;
        byte[] stored = storage.readFile(file, VERSION).orElse(null);
        if (stored == null) {
            id = Uuid.randomUuid();
            // A random start keeps new producers apart from one that outlived an earlier data folder.
            nextProducerId = id.getLeastSignificantBits() & ((1L << 48) - 1);
            reserveUpTo(nextProducerId);
        } else {
            id = new Uuid(Bytes.longAt(stored, 0), Bytes.longAt(stored, Long.BYTES));
            // A folder that was restored or copied does not know which ids its original gave out afterwards.
            nextProducerId = Bytes.longAt(stored, 2 * Long.BYTES)
                    + ThreadLocalRandom.current().nextLong(1L << 40);
            reservedEnd = nextProducerId;
        }
    }

    Uuid id() {
        return id;
    }

    synchronized long newProducerId() {
        if (nextProducerId == reservedEnd) {
            reserveUpTo(reservedEnd + BLOCK);
        }
        return nextProducerId++;
    }

    private void reserveUpTo(long end) {
        Bytes content = new Bytes().appendLong(id.getMostSignificantBits()).appendLong(id.getLeastSignificantBits());
        storage.writeFile(file, VERSION, content.appendLong(end).toArray());
        reservedEnd = end;
    }
}
