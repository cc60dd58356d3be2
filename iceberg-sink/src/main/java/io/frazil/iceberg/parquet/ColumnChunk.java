package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.jspecify.annotations.Nullable;

/** Cuts one column of one row group into pages, each of whole rows. Each value comes after a call of {@link #begin}. */
final class ColumnChunk {
    private static final int FIRST_LEVEL_BYTES = 64;
    private static final int LEVEL_SLAB_BYTES = 1 << 20;

    private final PageWriter pages;
    private final int pageBytes;
    private final int pageRows;
    private final PageValues values;
    private final PageStatistics statistics;

    // Levels that can only be 0 are not written.
    private final @Nullable RunLengthBitPackingHybridValuesWriter repetitions;
    private final @Nullable RunLengthBitPackingHybridValuesWriter definitions;

    private int rows;
    private int entries;
    private long endedBytes;

    ColumnChunk(ColumnDescriptor column, PageWriter pages, FileSettings settings) {
        this.pages = pages;
        pageBytes = settings.pageBytes();
        pageRows = settings.pageRows();
        values = new PageValues(
                column.getPrimitiveType().getPrimitiveTypeName(),
                settings.allowsDictionary(column) ? settings.dictionaryBytes() : 0);
        statistics = new PageStatistics(column.getPrimitiveType());
        repetitions = levels(column.getMaxRepetitionLevel());
        definitions = levels(column.getMaxDefinitionLevel());
    }

    ColumnChunk begin(int repetition, int definition) {
        if (repetition == 0) {
            if (rows >= pageRows || values.isFull(pageBytes)) {
                endPage();
            }
            rows++;
        }
        entries++;
        if (repetitions != null) {
            repetitions.writeInteger(repetition);
        }
        if (definitions != null) {
            definitions.writeInteger(definition);
        }
        return this;
    }

    void addNull() {
        statistics.addNull();
    }

    void addBoolean(boolean value) {
        values.addBoolean(value);
        statistics.addBoolean(value);
    }

    void addInt(int value) {
        values.addInt(value);
        statistics.addInteger(value);
    }

    void addLong(long value) {
        values.addLong(value);
        statistics.addInteger(value);
    }

    void addFloat(float value) {
        values.addInt(Float.floatToIntBits(value));
        statistics.addFloat(value);
    }

    void addDouble(double value) {
        values.addLong(Double.doubleToLongBits(value));
        statistics.addDouble(value);
    }

    void addBytes(Bytes value) {
        if (values.addBytes(value)) {
            statistics.addBytes(value);
        }
    }

    long memoryBytes() {
        return endedBytes + values.memoryBytes();
    }

    void finish() throws IOException {
        endPage();
        values.writeDictionary(pages);
    }

    private void endPage() {
        if (rows == 0) {
            return;
        }
        try {
            PageValues.Encoded encoded = values.endPage();
            pages.writePage(
                    BytesInput.concat(take(repetitions), take(definitions), encoded.bytes()),
                    entries,
                    rows,
                    statistics.take(),
                    Encoding.RLE,
                    Encoding.RLE,
                    encoded.encoding());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        endedBytes = pages.getMemSize();
        rows = 0;
        entries = 0;
    }

    private static @Nullable RunLengthBitPackingHybridValuesWriter levels(int greatest) {
        return greatest == 0
                ? null
                : new RunLengthBitPackingHybridValuesWriter(
                        BytesUtils.getWidthFromMaxInt(greatest),
                        FIRST_LEVEL_BYTES,
                        LEVEL_SLAB_BYTES,
                        HeapByteBufferAllocator.getInstance());
    }

    private static BytesInput take(@Nullable RunLengthBitPackingHybridValuesWriter levels) {
        if (levels == null) {
            return BytesInput.empty();
        }
        BytesInput bytes = levels.getBytes().copy(HeapByteBufferAllocator.getInstance(), buffer -> {});
        levels.reset();
        return bytes;
    }
}
