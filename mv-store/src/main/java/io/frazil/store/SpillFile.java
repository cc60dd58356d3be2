package io.frazil.store;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.ReferenceCount;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that only this process reads, and that goes when its last reference does. It is never fsynced. */
final class SpillFile {
    private final FileChannel channel;
    private final ReferenceCount references = new ReferenceCount(this::close);
    private long size;

    SpillFile(Path folder) {
        try {
            channel = FileChannel.open(Files.createTempFile(folder, "writes-", null), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ReferenceCount references() {
        return references;
    }

    long size() {
        return size;
    }

    void append(Bytes content) {
        try {
            for (ByteBuffer left = ByteBuffer.wrap(content.array(), 0, content.length()); left.hasRemaining(); ) {
                size += channel.write(left, size);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Replaces the content of {@code target}. */
    void read(long position, int length, Bytes target) {
        target.clear().extend(length);
        try {
            for (ByteBuffer left = ByteBuffer.wrap(target.array(), 0, length); left.hasRemaining(); ) {
                if (channel.read(left, position + left.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SqlException failure(IOException cause) {
        return new SqlException(SqlState.IO_ERROR, "could not use a temporary file: " + cause.getMessage(), cause);
    }
}
