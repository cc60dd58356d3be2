package io.frazil.iceberg.decode;

import io.frazil.core.batch.Slices;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;

/** The distinct values of a column in one row group, already converted. */
final class Dictionary {
    private final long[] entries;
    private final byte[] data;
    private final int[] indexes = new int[LeafColumn.MOST_VALUES];

    Dictionary(PageCursor page, int size, PrimitiveType type, Conversion conversion) {
        if (size > (long) Byte.SIZE * page.remaining()) {
            throw new IllegalArgumentException("a dictionary has more entries than its page can hold");
        }
        entries = new long[size];
        byte[] stored = ValueDecoders.of(Encoding.PLAIN, type, page).read(entries, size);
        byte[] converted = conversion.apply(entries, size, stored);
        data = Arrays.copyOf(converted, converted.length + PageReader.PADDING);
    }

    /** The length of the longest entry, if the entries are slices. */
    int longestEntry() {
        return Arrays.stream(entries).mapToInt(Slices::length).max().orElse(0);
    }

    /** A decoder of a page of indexes, whose values need no conversion. */
    ValueDecoder decoder(PageCursor in) {
        int width = in.readByte();
        if (width > Integer.SIZE) {
            throw new IllegalArgumentException("dictionary indexes have " + width + " bits");
        }
        RunDecoder runs = new RunDecoder(in, width);
        return (values, count) -> {
            runs.read(indexes, count);
            for (int i = 0; i < count; i++) {
                values[i] = entries[indexes[i]];
            }
            return data;
        };
    }
}
