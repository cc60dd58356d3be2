package io.frazil.log;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * Durable files and folders on a {@link Disk}. Thread-safe. Whatever changes something returns once the change is
 * fsynced. A failure is a {@link SqlException} that names the file.
 */
public final class Storage {
    /** The free space that is kept for checkpoints and DROP. */
    public static final long RESERVE_BYTES = 256L << 20;

    private static final int FILE_MAGIC = 0x46525a46;
    private static final int FILE_HEADER = 2 * Integer.BYTES;

    private final Disk disk;
    private final Consumer<SqlException> fatalHandler;

    /**
     * Makes a storage.
     *
     * @param fatalHandler is told of a failed fsync, after which nobody knows what the disk holds. It should end the
     *     process. If it returns, the failure is thrown.
     */
    public Storage(Disk disk, Consumer<SqlException> fatalHandler) {
        this.disk = disk;
        this.fatalHandler = fatalHandler;
    }

    /**
     * Opens the log in {@code folder}, or starts one there, and cuts a torn tail. All that remains is durable.
     *
     * @param segmentBytes the size at which a segment is closed, and so the step by which the log is trimmed
     */
    public SegmentedLog openLog(Path folder, long segmentBytes) {
        createFolder(folder);
        return new SegmentedLog(this, folder, segmentBytes);
    }

    /** A storage on the {@linkplain Disk#streaming streaming} form of this one's disk. */
    public Storage streaming(long memoryBytes) {
        return new Storage(disk.streaming(memoryBytes), fatalHandler);
    }

    /** Replaces a small file atomically. One thread at a time may write a given file. */
    public void writeFile(Path file, int version, byte[] content) {
        Bytes framed = new Bytes(FILE_HEADER + content.length + Integer.BYTES);
        framed.appendInt(FILE_MAGIC).appendInt(version).append(content);
        framed.appendInt(checksum(framed.array(), framed.length()));
        replace(file, ByteBuffer.wrap(framed.array(), 0, framed.length()));
    }

    /** The content that {@link #writeFile} stored, if the file exists. A version after {@code version} is refused. */
    public Optional<byte[]> readFile(Path file, int version) {
        if (!disk.exists(file)) {
            return Optional.empty();
        }
        byte[] framed;
        try (Disk.File opened = disk.openToRead(file)) {
            framed = new byte[(int) Math.min(opened.size(), Bytes.MAX_LENGTH)];
            opened.read(ByteBuffer.wrap(framed), 0);
        } catch (IOException e) {
            throw failure("read", file, e);
        }
        int end = framed.length - Integer.BYTES;
        if (end < FILE_HEADER
                || Bytes.intAt(framed, 0) != FILE_MAGIC
                || Bytes.intAt(framed, end) != checksum(framed, end)) {
            throw damaged(file, "its checksum is wrong");
        }
        checkVersion(file, Bytes.intAt(framed, Integer.BYTES), version);
        return Optional.of(Arrays.copyOfRange(framed, FILE_HEADER, end));
    }

    /** Opens a file of any format, empty, in a folder that is made if it is missing. The caller fsyncs file and folder. */
    public Disk.File createFile(Path file) throws IOException {
        createFolder(parentOf(file));
        Disk.File opened = disk.openToWrite(file);
        try {
            opened.truncate(0);
            return opened;
        } catch (IOException e) {
            opened.close();
            throw e;
        }
    }

    /** Makes a folder, and those above it, if they are missing. */
    public void createFolder(Path folder) {
        if (disk.exists(folder)) {
            return;
        }
        createFolder(parentOf(folder));
        try {
            disk.createFolder(folder);
        } catch (IOException e) {
            throw failure("create", folder, e);
        }
        syncFolder(parentOf(folder));
    }

    /** The names in a folder, sorted; none if it is missing. */
    public List<String> list(Path folder) {
        try {
            return disk.exists(folder) ? disk.list(folder) : List.of();
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
    }

    /** Removes a file, or a folder with all that it holds, if it exists. A crash may leave part of a folder. */
    public void delete(Path path) {
        if (!disk.exists(path)) {
            return;
        }
        try {
            disk.delete(path);
        } catch (IOException e) {
            throw failure("remove", path, e);
        }
        syncFolder(parentOf(path));
    }

    public void syncFolder(Path folder) {
        try {
            disk.syncFolder(folder);
        } catch (IOException e) {
            throw fatal("fsync", folder, e);
        }
    }

    /** Whether less than {@link #RESERVE_BYTES} is free under {@code folder}, so that new data should be refused. */
    public boolean isNearlyFull(Path folder) {
        return !hasRoom(folder, 0);
    }

    /** Whether {@code bytes} can be written under {@code folder} without touching the reserve. */
    public boolean hasRoom(Path folder, long bytes) {
        try {
            return disk.freeSpace(folder) - bytes >= RESERVE_BYTES;
        } catch (IOException e) {
            throw failure("measure", folder, e);
        }
    }

    /** The error for a file whose content is not what was written. */
    public static SqlException damaged(Path file, String reason) {
        return new SqlException(SqlState.DATA_CORRUPTED, "file \"" + file + "\" is damaged: " + reason);
    }

    Disk disk() {
        return disk;
    }

    void replace(Path file, ByteBuffer content) {
        Path temporary = file.resolveSibling(file.getFileName() + ".new");
        try {
            try (Disk.File opened = disk.openToWrite(temporary)) {
                opened.truncate(0);
                opened.write(content, 0);
                sync(opened, temporary);
            }
            disk.rename(temporary, file);
        } catch (IOException e) {
            throw failure("write", file, e);
        }
        syncFolder(parentOf(file));
    }

    void sync(Disk.File file, Path path) {
        try {
            file.sync();
        } catch (IOException e) {
            throw fatal("fsync", path, e);
        }
    }

    SqlException fatal(String verb, Path path, IOException cause) {
        SqlException failure = failure(verb, path, cause);
        fatalHandler.accept(failure);
        return failure;
    }

    static SqlException failure(String verb, Path path, IOException cause) {
        return new SqlException(SqlState.IO_ERROR, "could not " + verb + " \"" + path + "\": " + reason(cause), cause);
    }

    /** The commonest failures of a file system say what they are only by their class. */
    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (cause instanceof NotDirectoryException) {
            return "Not a directory";
        }
        return cause instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : cause.toString();
    }

    static void checkVersion(Path file, int found, int newest) {
        if (found > newest) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "file \"" + file + "\" has format " + found + ", which needs a later version of Frazil");
        }
    }

    static int checksum(byte[] content, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(content, 0, length);
        return (int) checksum.getValue();
    }

    private static Path parentOf(Path path) {
        return path.toAbsolutePath().resolve("..").normalize();
    }
}
