package io.frazil.iceberg.files;

import java.io.EOFException;
import java.io.InputStream;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** An object that is read by ranges. Each request is read to its end, so its connection can serve the next. */
final class S3Input implements InputFile {
    private static final int BLOCK_BYTES = 512 << 10;

    private final S3Files store;
    private final String location;
    private volatile long length;

    S3Input(S3Files store, String location, long length) {
        this.store = store;
        this.location = location;
        this.length = length;
    }

    @Override
    public long getLength() {
        if (length == FileStore.UNKNOWN_LENGTH) {
            length = askLength();
        }
        return length;
    }

    @Override
    public SeekableInputStream newStream() {
        return new Ranges(getLength());
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public boolean exists() {
        try {
            length = askLength();
            return true;
        } catch (NotFoundException e) {
            return false;
        }
    }

    private long askLength() {
        return store.send(
                "read",
                location,
                (s3, bucket, key) ->
                        s3.headObject(head -> head.bucket(bucket).key(key)).contentLength());
    }

    private void fetch(long from, byte[] target, int offset, int count) {
        String range = "bytes=" + from + "-" + (from + count - 1);
        store.send("read", location, (s3, bucket, key) -> {
            try (InputStream in =
                    s3.getObject(get -> get.bucket(bucket).key(key).range(range))) {
                if (in.readNBytes(target, offset, count) < count) {
                    throw new EOFException("the reply was cut short");
                }
                return count;
            }
        });
    }

    /** Small reads share a block, and a large one is a request of its own. */
    private final class Ranges extends SeekableInputStream {
        private final long end;
        private final byte[] block;
        private long blockStart;
        private int blockLength;
        private long position;

        Ranges(long end) {
            this.end = end;
            block = new byte[(int) Math.min(end, BLOCK_BYTES)];
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void seek(long newPosition) {
            position = newPosition;
        }

        @Override
        public int read() {
            if (position >= end) {
                return -1;
            }
            loadBlock();
            return block[(int) (position++ - blockStart)] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int wanted) {
            if (wanted == 0 || position >= end) {
                return wanted == 0 ? 0 : -1;
            }
            int count = (int) Math.min(wanted, end - position);
            if (count >= BLOCK_BYTES) {
                fetch(position, target, offset, count);
            } else {
                loadBlock();
                int start = (int) (position - blockStart);
                count = Math.min(count, blockLength - start);
                System.arraycopy(block, start, target, offset, count);
            }
            position += count;
            return count;
        }

        /** The last block is always a whole one, so that it holds a Parquet footer as well as its length. */
        private void loadBlock() {
            if (position < blockStart || position >= blockStart + blockLength) {
                blockLength = 0;
                blockStart = Math.min(position, end - block.length);
                fetch(blockStart, block, 0, block.length);
                blockLength = block.length;
            }
        }
    }
}
