package io.frazil.sqllogictest.simulation;

import io.frazil.log.ForwardingDisk;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * The disk of one life of the engine. It writes real files, never fsyncs them, records what it does until it is {@link
 * #cut}, and fails as it is told.
 */
final class SimulatedDisk extends ForwardingDisk {
    private final DiskRecord record;
    private final Path warehouse;
    private final Runnable onCut;
    private Fault fault = Fault.NONE;
    private int changesUntilFault;
    private boolean hasStruck;
    private boolean hasFailed;
    private volatile boolean isCut;

    /** {@code onCut} runs while no thread can change the disk. */
    SimulatedDisk(DiskRecord record, Path warehouse, Runnable onCut) {
        super(new LocalDisk());
        this.record = record;
        this.warehouse = warehouse;
        this.onCut = onCut;
    }

    /** Replaces the fault, if there was one. */
    synchronized void arm(Fault newFault, int afterChanges) {
        fault = newFault;
        changesUntilFault = afterChanges;
        hasStruck = false;
    }

    synchronized boolean hasStruck() {
        return hasStruck;
    }

    /** Whether a write or an fsync has ever failed, which gives the engine a reason to stop. */
    synchronized boolean hasFailed() {
        return hasFailed;
    }

    boolean isCut() {
        return isCut;
    }

    /** Ends the engine's life. It can still use its own files, so that it can be closed, but not the lake. */
    synchronized void cut() {
        if (!isCut) {
            isCut = true;
            onCut.run();
        }
    }

    @Override
    public synchronized File openToWrite(Path file) throws IOException {
        beforeChange(file);
        return new RecordedFile(file, disk.openToWrite(file), isCut ? new FileRecord() : record.file(file));
    }

    @Override
    public synchronized void createFolder(Path folder) throws IOException {
        beforeChange(folder);
        disk.createFolder(folder);
        record(() -> record.createFolder(folder));
    }

    @Override
    public synchronized void rename(Path source, Path target) throws IOException {
        beforeChange(target);
        disk.rename(source, target);
        record(() -> record.rename(source, target));
    }

    @Override
    public synchronized void delete(Path path) throws IOException {
        beforeChange(path);
        disk.delete(path);
        record(() -> record.delete(path));
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        if (syncFails(folder)) {
            throw new IOException("Input/output error");
        }
        record(() -> record.syncFolder(folder));
    }

    @Override
    public synchronized long freeSpace(Path folder) {
        return strikes(Fault.NEARLY_FULL_DISK) ? Storage.RESERVE_BYTES - 1 : Long.MAX_VALUE / 2;
    }

    private void beforeChange(Path path) throws IOException {
        countChange();
        if (path.startsWith(warehouse) && (isCut || strikes(Fault.LAKE_OUTAGE))) {
            throw new IOException("the lake is down");
        }
    }

    private void countChange() {
        changesUntilFault--;
        if (fault.isCrash() && strikes(fault)) {
            cut();
        }
    }

    private boolean syncFails(Path path) throws IOException {
        countChange();
        if (isCut && path.startsWith(warehouse)) {
            // Otherwise a commit could follow, whose files are not in the record.
            throw new IOException("the lake is down");
        }
        if (!strikes(Fault.FAILED_FSYNC)) {
            return false;
        }
        fault = Fault.NONE;
        hasFailed = true;
        return true;
    }

    private boolean strikes(Fault wanted) {
        boolean strikes = fault == wanted && changesUntilFault < 0 && !isCut;
        hasStruck |= strikes;
        return strikes;
    }

    private void record(Runnable change) {
        if (!isCut) {
            change.run();
        }
    }

    private final class RecordedFile extends ForwardingFile {
        private final Path path;
        private final FileRecord recorded;

        RecordedFile(Path path, File file, FileRecord recorded) {
            super(file);
            this.path = path;
            this.recorded = recorded;
        }

        @Override
        public void write(ByteBuffer source, long offset) throws IOException {
            synchronized (SimulatedDisk.this) {
                beforeChange(path);
                boolean fails = offset + source.remaining() > recorded.content().length && strikes(Fault.FULL_DISK);
                byte[] bytes = new byte[fails ? source.remaining() / 2 : source.remaining()];
                source.get(bytes);
                file.write(ByteBuffer.wrap(bytes), offset);
                record(() -> recorded.write((int) offset, bytes));
                if (fails) {
                    hasFailed = true;
                    throw new IOException("No space left on device");
                }
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            synchronized (SimulatedDisk.this) {
                beforeChange(path);
                file.truncate(size);
                record(() -> recorded.truncate((int) size));
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                if (syncFails(path)) {
                    recorded.failSync();
                    throw new IOException("Input/output error");
                }
                record(recorded::sync);
            }
        }
    }
}
