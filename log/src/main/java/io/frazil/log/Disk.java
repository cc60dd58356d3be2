package io.frazil.log;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/** The file system, as far as logs need it. Thread-safe. An interrupt neither fails a call nor closes a file. */
public interface Disk {
    /** Opens a file to read and write, and creates it if it is missing. */
    File openToWrite(Path file) throws IOException;

    File openToRead(Path file) throws IOException;

    boolean exists(Path path);

    /** The names in a folder, sorted. */
    List<String> list(Path folder) throws IOException;

    void createFolder(Path folder) throws IOException;

    /** Renames atomically, replacing {@code target}. */
    void rename(Path source, Path target) throws IOException;

    /** Removes a file, or a folder with all that it holds, if it exists. */
    void delete(Path path) throws IOException;

    /** Makes the creation, renaming and removal of a folder's entries durable. */
    void syncFolder(Path folder) throws IOException;

    /** The bytes that can still be written under {@code folder}. */
    long freeSpace(Path folder) throws IOException;

    /**
     * The same files, for those that are appended to in bulk and read once, soon afterwards. A file is used through only
     * one of the two disks.
     *
     * @param memoryBytes how much of what was last written it may keep for readers
     */
    default Disk streaming(long memoryBytes) {
        return this;
    }

    /** An open file. Any number of threads may use it at once. */
    interface File extends Closeable {
        long size() throws IOException;

        /** Reads until {@code target} is full or the file ends. */
        void read(ByteBuffer target, long offset) throws IOException;

        /** Writes all that remains of {@code source}. */
        void write(ByteBuffer source, long offset) throws IOException;

        void truncate(long size) throws IOException;

        void sync() throws IOException;
    }
}
