package io.frazil.iceberg.decode;

import io.frazil.core.batch.Slices;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** A decoder for each of Parquet's encodings, except those by dictionary. */
final class ValueDecoders {
    private static final int INT96_BYTES = 12;

    private ValueDecoders() {}

    /** The decoder takes all that is left of {@code in}. */
    static ValueDecoder of(Encoding encoding, PrimitiveType type, PageCursor in) {
        return switch (encoding) {
            case PLAIN -> plain(type, in);
            case RLE -> booleanRuns(in);
            case DELTA_BINARY_PACKED -> deltas(type, in);
            case DELTA_LENGTH_BYTE_ARRAY -> lengthsThenBytes(in);
            case DELTA_BYTE_ARRAY -> sharedPrefixes(in);
            case BYTE_STREAM_SPLIT -> plain(type, joinStreams(in, width(type)));
            default -> throw SqlException.unsupported("the Parquet encoding " + encoding);
        };
    }

    private static ValueDecoder plain(PrimitiveType type, PageCursor in) {
        byte[] page = in.page();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> new Bits(in);
            case INT32, FLOAT ->
                (values, count) -> {
                    int at = in.take((long) count * Integer.BYTES);
                    for (int i = 0; i < count; i++) {
                        values[i] = PageCursor.intAt(page, at + i * Integer.BYTES);
                    }
                    return page;
                };
            case INT64, DOUBLE ->
                (values, count) -> {
                    int at = in.take((long) count * Long.BYTES);
                    for (int i = 0; i < count; i++) {
                        values[i] = PageCursor.longAt(page, at + i * Long.BYTES);
                    }
                    return page;
                };
            case BINARY ->
                (values, count) -> {
                    for (int i = 0; i < count; i++) {
                        int length = in.readInt();
                        values[i] = Slices.of(in.take(length), length);
                    }
                    return page;
                };
            case INT96, FIXED_LEN_BYTE_ARRAY -> fixed(width(type), in);
        };
    }

    private static ValueDecoder fixed(int width, PageCursor in) {
        return (values, count) -> {
            int at = in.take((long) count * width);
            for (int i = 0; i < count; i++) {
                values[i] = Slices.of(at + i * width, width);
            }
            return in.page();
        };
    }

    private static ValueDecoder booleanRuns(PageCursor in) {
        RunDecoder runs = new RunDecoder(in.split(in.readInt()), 1);
        int[] bits = new int[LeafColumn.MOST_VALUES];
        return (values, count) -> {
            runs.read(bits, count);
            for (int i = 0; i < count; i++) {
                values[i] = bits[i];
            }
            return in.page();
        };
    }

    private static ValueDecoder deltas(PrimitiveType type, PageCursor in) {
        DeltaDecoder deltas = new DeltaDecoder(in, type.getPrimitiveTypeName() == PrimitiveTypeName.INT32);
        return (values, count) -> {
            deltas.read(values, count);
            return in.page();
        };
    }

    private static ValueDecoder lengthsThenBytes(PageCursor in) {
        DeltaDecoder lengths = DeltaDecoder.splitOff(in);
        return (values, count) -> {
            lengths.read(values, count);
            for (int i = 0; i < count; i++) {
                values[i] = Slices.of(in.take(values[i]), (int) values[i]);
            }
            return in.page();
        };
    }

    /** Each value is some first bytes of the one before, and then its own. */
    private static ValueDecoder sharedPrefixes(PageCursor in) {
        DeltaDecoder prefixLengths = DeltaDecoder.splitOff(in);
        ValueDecoder suffixes = lengthsThenBytes(in);
        long[] prefixes = new long[LeafColumn.MOST_VALUES];
        Bytes last = new Bytes();
        Bytes joined = new Bytes();
        return (values, count) -> {
            prefixLengths.read(prefixes, count);
            byte[] page = suffixes.read(values, count);
            joined.clear();
            for (int i = 0; i < count; i++) {
                if (prefixes[i] < 0 || prefixes[i] > last.length()) {
                    throw new IllegalArgumentException("a value shares more bytes than the one before it has");
                }
                last.truncate((int) prefixes[i]);
                last.append(page, Slices.start(values[i]), Slices.length(values[i]));
                values[i] = Slices.of(joined.length(), last.length());
                joined.append(last);
            }
            return joined.array();
        };
    }

    /** The plain form of values whose first bytes all come first, then their second bytes, and so on. */
    private static PageCursor joinStreams(PageCursor in, int width) {
        int count = in.remaining() / width;
        byte[] page = in.page();
        byte[] plain = new byte[count * width + PageReader.PADDING];
        for (int stream = 0; stream < width; stream++) {
            int at = in.take(count);
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = page[at + i];
            }
        }
        return new PageCursor(plain, 0, count * width);
    }

    private static int width(PrimitiveType type) {
        return switch (type.getPrimitiveTypeName()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            default -> type.getTypeLength();
        };
    }

    private static final class Bits implements ValueDecoder {
        private final PageCursor in;
        private int bits;
        private int left;

        Bits(PageCursor in) {
            this.in = in;
        }

        @Override
        public byte[] read(long[] values, int count) {
            for (int i = 0; i < count; i++, left--, bits >>= 1) {
                if (left == 0) {
                    bits = in.readByte();
                    left = Byte.SIZE;
                }
                values[i] = bits & 1;
            }
            return in.page();
        }
    }
}
