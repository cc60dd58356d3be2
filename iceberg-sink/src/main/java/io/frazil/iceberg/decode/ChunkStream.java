package io.frazil.iceberg.decode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.SeekableInputStream;

/** A range of a file, read in large pieces. Several may take turns on one stream. */
final class ChunkStream extends InputStream {
    private final SeekableInputStream file;
    private final long end;
    private long position;
    private byte[] buffer;
    private int start;
    private int limit;

    ChunkStream(SeekableInputStream file, long position, long length, int bufferBytes) {
        this.file = file;
        this.position = position;
        end = position + length;
        buffer = new byte[(int) Math.min(length, bufferBytes)];
    }

    @Override
    public int read() throws IOException {
        int at = take(1);
        return buffer[at] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int at = take(length);
        System.arraycopy(buffer, at, target, offset, length);
        return length;
    }

    /** Moves past some bytes, and returns where they are in {@link #array}. */
    int take(int length) throws IOException {
        if (limit - start < length) {
            refill(length);
        }
        start += length;
        return start - length;
    }

    byte[] array() {
        return buffer;
    }

    private void refill(int needed) throws IOException {
        int kept = limit - start;
        if (needed - kept > end - position) {
            throw new EOFException("a page runs past the end of its column");
        }
        byte[] target = needed > buffer.length ? new byte[needed] : buffer;
        System.arraycopy(buffer, start, target, 0, kept);
        int added = (int) Math.min(target.length - kept, end - position);
        file.seek(position);
        IOUtil.readFully(file, target, kept, added);
        position += added;
        buffer = target;
        start = 0;
        limit = kept + added;
    }
}
