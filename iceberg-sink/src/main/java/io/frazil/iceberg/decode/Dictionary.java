package io.frazil.iceberg.decode;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.ColumnWords;
import io.frazil.core.batch.Slices;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.schema.PrimitiveType;

/** The distinct values of a column in one row group, already converted. */
final class Dictionary {
    private final long[] entries;
    private final byte[] data;
    private final int longest;
    private final long[] firstWords;
    private final long[] secondWords;
    private final int[] indexes = new int[LeafColumn.MOST_VALUES];

    /** With {@code word}, the conversion gives words rather than slices. */
    Dictionary(PageCursor page, int size, PrimitiveType type, Conversion conversion, boolean word) {
        if (size > (long) Byte.SIZE * page.remaining()) {
            throw new IllegalArgumentException("a dictionary has more entries than its page can hold");
        }
        entries = new long[size];
        byte[] stored = ValueDecoders.of(Encoding.PLAIN, type, page).read(entries, size);
        byte[] converted = conversion.apply(entries, size, stored);
        data = Arrays.copyOf(converted, converted.length + PageReader.PADDING);
        longest =
                word ? 0 : Arrays.stream(entries).mapToInt(Slices::length).max().orElse(0);
        firstWords = new long[word || longest > ColumnWords.LONGEST_PAIR ? 0 : size];
        secondWords = new long[firstWords.length];
        for (int i = 0; i < firstWords.length; i++) {
            long[] pair = ColumnWords.pairOf(data, Slices.start(entries[i]), Slices.length(entries[i]));
            firstWords[i] = pair[0];
            secondWords[i] = pair[1];
        }
    }

    /** The length of the longest entry, or 0 if the entries are words. */
    int longestEntry() {
        return longest;
    }

    Indexes decoder(PageCursor in) {
        int width = in.readByte();
        if (width > Integer.SIZE) {
            throw new IllegalArgumentException("dictionary indexes have " + width + " bits");
        }
        return new Indexes(new RunDecoder(in, width));
    }

    /** A decoder of a page of indexes, whose values need no conversion. */
    final class Indexes implements ValueDecoder {
        private final RunDecoder runs;

        private Indexes(RunDecoder runs) {
            this.runs = runs;
        }

        @Override
        public byte[] read(long[] values, int count) {
            runs.read(indexes, count);
            for (int i = 0; i < count; i++) {
                values[i] = entries[indexes[i]];
            }
            return data;
        }

        /** Whether {@link #appendTo} can be used, because every entry is a few bytes. */
        boolean canAppend() {
            return firstWords.length > 0;
        }

        void appendTo(Column column, int count) {
            runs.read(indexes, count);
            column.appendPairs(firstWords, secondWords, indexes, count);
        }
    }
}
