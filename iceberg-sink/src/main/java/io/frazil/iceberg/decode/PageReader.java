package io.frazil.iceberg.decode;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** The pages of one column of one row group, checked and decompressed. */
final class PageReader {
    /** Room after a page's end, so that decoders can read whole words. */
    static final int PADDING = 16;

    private final ChunkStream chunk;
    private final CompressionCodecName codec;
    private final CRC32 checksum = new CRC32();
    private byte[] page = {};

    PageReader(ChunkStream chunk, CompressionCodecName codec) {
        this.chunk = chunk;
        this.codec = codec;
    }

    /** Replaces {@link #bytes} with the next page, and gives its header. */
    PageHeader next() throws IOException {
        PageHeader header = Util.readPageHeader(chunk);
        int stored = header.getCompressed_page_size();
        int length = header.getUncompressed_page_size();
        if (stored < 0 || length < 0 || length > Bytes.MAX_LENGTH) {
            throw new IOException("a page has a size of " + length + " bytes");
        }
        int at = chunk.take(stored);
        if (header.isSetCrc()) {
            checksum.reset();
            checksum.update(chunk.array(), at, stored);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page has a wrong checksum");
            }
        }
        if (page.length < length + PADDING) {
            page = new byte[length + length / 8 + PADDING];
        }
        int plain = plainBytes(header);
        System.arraycopy(chunk.array(), at, page, 0, plain);
        if (plain < length && decompress(chunk.array(), at + plain, stored - plain, plain, length) != length - plain) {
            throw new IOException("a page does not have the size that its header gives");
        }
        return header;
    }

    byte[] bytes() {
        return page;
    }

    /** How many of a page's first bytes are stored as they are. */
    private int plainBytes(PageHeader header) {
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (codec == CompressionCodecName.UNCOMPRESSED || (second != null && !second.isIs_compressed())) {
            return header.getCompressed_page_size();
        }
        return second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    }

    /** Fills the page between two places, and returns how many bytes there were. */
    private long decompress(byte[] source, int offset, int length, int from, int to) throws IOException {
        return switch (codec) {
            case SNAPPY -> {
                // Snappy trusts its caller to have made room.
                int expanded = Snappy.uncompressedLength(source, offset, length);
                yield expanded == to - from ? Snappy.uncompress(source, offset, length, page, from) : expanded;
            }
            case ZSTD -> Zstd.decompressByteArray(page, from, to - from, source, offset, length);
            case GZIP -> {
                try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(source, offset, length))) {
                    yield in.readNBytes(page, from, to - from);
                }
            }
            case LZ4_RAW -> new Lz4Decompressor().decompress(source, offset, length, page, from, to - from);
            case LZ4 -> decompressHadoopLz4(source, offset, offset + length, from, to);
            default -> throw SqlException.unsupported("a Parquet file that is compressed with " + codec);
        };
    }

    /** Hadoop writes blocks, each its expanded size and then pieces that begin with their stored sizes. */
    private int decompressHadoopLz4(byte[] source, int offset, int end, int from, int to) {
        Lz4Decompressor pieces = new Lz4Decompressor();
        int filled = from;
        for (int at = offset; at < end; ) {
            int blockEnd = filled + Bytes.intAt(source, at);
            at += Integer.BYTES;
            while (filled < blockEnd) {
                int stored = Bytes.intAt(source, at);
                filled += pieces.decompress(source, at + Integer.BYTES, stored, page, filled, to - filled);
                at += Integer.BYTES + stored;
            }
        }
        return filled - from;
    }
}
