package io.frazil.kafka.record;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyCodec;

/** Turns the body of a batch into plain records in an array that it reuses. */
final class Decompressor {
    private static final int MAX_PLAIN_BYTES = 32 << 20;
    private static final int CHUNK = 64 << 10;
    private static final int MAX_KEPT = 4 << 20;

    private final BufferSupplier buffers = BufferSupplier.create();
    private Bytes plain = new Bytes();

    /** Points {@code target} at the plain records, which stay valid until the next call. */
    void open(int codec, ByteBuffer body, ByteReader target) {
        plain.clear();
        if (codec == CompressionType.NONE.id) {
            if (body.hasArray()) {
                target.reset(body.array(), body.arrayOffset(), body.limit());
                return;
            }
            reserve(body.limit());
            body.get(plain.array(), 0, body.limit());
        } else {
            decompress(codec, body);
        }
        target.reset(plain);
    }

    /** Lets go of the memory that an unusually large batch needed. */
    void shrink() {
        if (plain.array().length > MAX_KEPT) {
            plain = new Bytes();
            buffers.close();
        }
    }

    private void decompress(int codec, ByteBuffer body) {
        try {
            if (codec == CompressionType.SNAPPY.id) {
                readSnappy(body);
            } else {
                readStream(Compression.of(CompressionType.forId(codec)).build(), body);
            }
        } catch (RecordTooLargeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InvalidRecordException("the batch cannot be decompressed: " + e.getMessage(), e);
        }
    }

    private void readStream(Compression compression, ByteBuffer body) throws IOException {
        try (InputStream stream = compression.wrapForInput(body, RecordBatch.MAGIC_VALUE_V2, buffers)) {
            while (plain.length() < MAX_PLAIN_BYTES) {
                int space = Math.min(CHUNK, MAX_PLAIN_BYTES - plain.length());
                int at = plain.extend(space);
                int count = stream.read(plain.array(), at, space);
                plain.truncate(at + Math.max(count, 0));
                if (count < 0) {
                    return;
                }
            }
            checkSize(plain.length() + (stream.read() < 0 ? 0 : 1));
        }
    }

    /** Reads block by block, because Snappy's stream allocates whatever size a damaged block claims to have. */
    private void readSnappy(ByteBuffer body) throws IOException {
        byte[] compressed = new byte[body.limit()];
        body.get(compressed);
        if (!SnappyCodec.hasMagicHeaderPrefix(Arrays.copyOf(compressed, SnappyCodec.MAGIC_LEN))) {
            readSnappyBlock(compressed, 0, compressed.length);
            return;
        }
        ByteReader blocks = new ByteReader().reset(compressed, 0, compressed.length);
        blocks.skip(SnappyCodec.headerSize());
        while (blocks.hasRemaining()) {
            int length = blocks.readInt();
            readSnappyBlock(compressed, blocks.skip(length), length);
        }
    }

    private void readSnappyBlock(byte[] compressed, int start, int length) throws IOException {
        int at = reserve(Integer.toUnsignedLong(Snappy.uncompressedLength(compressed, start, length)));
        Snappy.uncompress(compressed, start, length, plain.array(), at);
    }

    private int reserve(long count) {
        checkSize(plain.length() + count);
        return plain.extend((int) count);
    }

    private static void checkSize(long size) {
        if (size > MAX_PLAIN_BYTES) {
            throw new RecordTooLargeException(
                    "the batch decompresses to more than the limit of " + (MAX_PLAIN_BYTES >> 20) + " MB");
        }
    }
}
