package io.frazil.iceberg.decode;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Slices;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet column of one row group. It is a row of <em>slots</em>, each with a repetition level, a definition level
 * and, if that is the greatest, a value.
 *
 * <p>A top-level scalar is read many slots at a time, with {@link #ready} and {@link #appendTo}. A leaf of a nested
 * field is read a slot at a time, with the other methods.
 */
final class LeafColumn {
    /** The most slots that are decoded at once. */
    static final int MOST_VALUES = Batch.FULL_ROWS;

    /** A dictionary's long entries can repeat without end, so the size of a page does not bound that of a batch. */
    private static final int MOST_DICTIONARY_BYTES = 1 << 20;

    private final PageReader pages;
    private final FileField field;
    private final PrimitiveType stored;
    private final Conversion conversion;
    private final boolean word;
    private final long[] values = new long[MOST_VALUES];
    private final int[] definitions = new int[MOST_VALUES];
    private final int[] repetitions = new int[MOST_VALUES];

    private long slotsAfterPage;
    private int slotsInPage;
    private int mostAtOnce = MOST_VALUES;
    private @Nullable Dictionary dictionary;
    private @Nullable RunDecoder repetitionRuns;
    private @Nullable RunDecoder definitionRuns;
    private @Nullable PageCursor undecoded;
    private Encoding encoding = Encoding.PLAIN;
    private @Nullable ValueDecoder decoder;

    private byte[] data = {};
    private int decodedSlots;
    private int slot;
    private int value;

    /** With {@code word}, the conversion gives words rather than slices. */
    LeafColumn(PageReader pages, long slots, FileField field, Conversion conversion, boolean word) {
        this.pages = pages;
        this.field = field;
        this.conversion = conversion;
        this.word = word;
        stored = field.type().asPrimitiveType();
        slotsAfterPage = slots;
    }

    /** How many slots can be read at once: at least one, all in the same page. */
    int ready() {
        while (slotsInPage == 0) {
            nextPage();
        }
        return Math.min(slotsInPage, mostAtOnce);
    }

    /** Appends slots that are {@link #ready}. */
    void appendTo(Column column, int count) {
        if (definitionRuns == null || definitionRuns.skipIfAll(field.definitionLevel(), count)) {
            appendWithoutNulls(column, count);
        } else {
            definitionRuns.read(definitions, count);
            decodeValues(countPresent(count));
            appendWithNulls(column, count);
        }
        slotsInPage -= count;
    }

    int definition() {
        decodeSlots();
        return definitions[slot];
    }

    /** The repetition level of the current slot, and 0 after the last. */
    int repetition() {
        if (slot == decodedSlots && slotsInPage == 0 && slotsAfterPage <= 0) {
            return 0;
        }
        decodeSlots();
        return repetitions[slot];
    }

    /** Moves past the current slot, which has a value. */
    void read(Cell target) {
        skip();
        long found = values[value - 1];
        if (word) {
            target.setLong(found);
        } else {
            target.startBytes().append(data, Slices.start(found), Slices.length(found));
        }
    }

    void skip() {
        if (definition() == field.definitionLevel()) {
            value++;
        }
        slot++;
    }

    /** The commonest values of bytes go straight into the column. */
    private void appendWithoutNulls(Column column, int count) {
        ValueDecoder page = decoder();
        if (page instanceof Dictionary.Indexes indexes && indexes.canAppend()) {
            indexes.appendTo(column, count);
        } else if (conversion instanceof ScaledIntegers decimals && !(page instanceof Dictionary.Indexes)) {
            page.read(values, count);
            column.appendDecimals(values, decimals.scale(), count);
        } else {
            decodeValues(count);
            appendValues(column, 0, count);
        }
    }

    private void appendWithNulls(Column column, int count) {
        int next = 0;
        for (int from = 0; from < count; ) {
            int to = from;
            while (to < count && definitions[to] == field.definitionLevel()) {
                to++;
            }
            if (to == from) {
                column.appendNull();
                from++;
            } else {
                appendValues(column, next, to - from);
                next += to - from;
                from = to;
            }
        }
    }

    private void appendValues(Column column, int from, int count) {
        if (word) {
            column.appendLongs(values, from, count);
        } else {
            column.appendSlices(data, values, from, count);
        }
    }

    private void decodeSlots() {
        if (slot < decodedSlots) {
            return;
        }
        decodedSlots = ready();
        if (repetitionRuns != null) {
            repetitionRuns.read(repetitions, decodedSlots);
        }
        if (definitionRuns != null) {
            definitionRuns.read(definitions, decodedSlots);
        }
        decodeValues(countPresent(decodedSlots));
        slotsInPage -= decodedSlots;
        slot = 0;
        value = 0;
    }

    private int countPresent(int count) {
        int present = 0;
        int greatest = field.definitionLevel();
        for (int i = 0; i < count; i++) {
            present += definitions[i] == greatest ? 1 : 0;
        }
        return present;
    }

    private void decodeValues(int count) {
        if (count == 0) {
            return; // a page of nulls may lack even the header of its encoding
        }
        ValueDecoder page = decoder();
        data = page.read(values, count);
        if (!(page instanceof Dictionary.Indexes)) {
            data = conversion.apply(values, count, data);
        }
    }

    private ValueDecoder decoder() {
        if (decoder == null) {
            PageCursor in = requireNonNull(undecoded);
            decoder = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY
                    ? requireNonNull(dictionary, "a page lacks its dictionary").decoder(in)
                    : ValueDecoders.of(encoding, stored, in);
        }
        return decoder;
    }

    private void nextPage() {
        PageHeader header;
        try {
            header = pages.next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PageCursor in = new PageCursor(pages.bytes(), 0, header.getUncompressed_page_size());
        switch (header.getType()) {
            case DICTIONARY_PAGE -> {
                dictionary = new Dictionary(
                        in, header.getDictionary_page_header().getNum_values(), stored, conversion, word);
                mostAtOnce = Math.min(MOST_VALUES, 1 + MOST_DICTIONARY_BYTES / (1 + dictionary.longestEntry()));
            }
            case DATA_PAGE -> {
                DataPageHeader page = header.getData_page_header();
                repetitionRuns = sizedLevels(field.repetitionLevel(), page.getRepetition_level_encoding(), in);
                definitionRuns = sizedLevels(field.definitionLevel(), page.getDefinition_level_encoding(), in);
                startValues(page.getNum_values(), page.getEncoding(), in);
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 page = header.getData_page_header_v2();
                repetitionRuns = levels(field.repetitionLevel(), in.split(page.getRepetition_levels_byte_length()));
                definitionRuns = levels(field.definitionLevel(), in.split(page.getDefinition_levels_byte_length()));
                startValues(page.getNum_values(), page.getEncoding(), in);
            }
            case INDEX_PAGE -> {}
        }
    }

    private void startValues(int slots, Encoding pageEncoding, PageCursor in) {
        if (slots < 0 || slots > slotsAfterPage) {
            throw new IllegalArgumentException("a page has more values than its column");
        }
        slotsInPage = slots;
        slotsAfterPage -= slots;
        encoding = pageEncoding;
        undecoded = in;
        decoder = null;
    }

    private static @Nullable RunDecoder sizedLevels(int greatest, Encoding encoding, PageCursor in) {
        if (greatest > 0 && encoding != Encoding.RLE) {
            throw SqlException.unsupported("a Parquet file whose levels have the encoding " + encoding);
        }
        return greatest == 0 ? null : levels(greatest, in.split(in.readInt()));
    }

    private static @Nullable RunDecoder levels(int greatest, PageCursor in) {
        return greatest == 0 ? null : RunDecoder.upTo(greatest, in);
    }
}
