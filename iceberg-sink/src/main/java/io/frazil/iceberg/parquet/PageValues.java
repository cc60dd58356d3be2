package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.log.spool.ByteDictionary;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Encodes the values of one column of one row group, a page at a time. It begins with a dictionary, and goes on without
 * it if the first page is no smaller for it, or once it is full.
 */
final class PageValues {
    private static final int FIRST_CAPACITY = 64;

    private final boolean hasLengths;
    private final int dictionaryLimit;
    private final ByteDictionary dictionary = new ByteDictionary();
    private final Bytes plain = new Bytes();
    private final Bytes number = new Bytes();
    private final ByteReader entry = new ByteReader();
    private int[] numbers = new int[FIRST_CAPACITY];

    /** For each entry, the last page that has it, counted from 1. */
    private int[] lastPages = new int[FIRST_CAPACITY];

    private boolean usesDictionary;
    private int page = 1;
    private int count;

    /** What the page's numbered values would take without the dictionary. */
    private long plainBytes;

    /** A page's values, which are valid until the next is added. */
    record Encoded(BytesInput bytes, Encoding encoding) {}

    /** With a {@code dictionaryLimit} of 0 it makes no dictionary. */
    PageValues(PrimitiveTypeName type, int dictionaryLimit) {
        this.dictionaryLimit = dictionaryLimit;
        hasLengths = type == PrimitiveTypeName.BINARY;
        usesDictionary = dictionaryLimit > 0 && type != PrimitiveTypeName.BOOLEAN;
    }

    void addBoolean(boolean value) {
        if (count % Byte.SIZE == 0) {
            plain.appendByte(0);
        }
        if (value) {
            plain.array()[plain.length() - 1] |= (byte) (1 << (count % Byte.SIZE));
        }
        count++;
    }

    void addInt(int value) {
        if (usesDictionary) {
            addToDictionary(number.clear().appendInt(Integer.reverseBytes(value)));
        } else {
            plain.appendInt(Integer.reverseBytes(value));
        }
    }

    void addLong(long value) {
        if (usesDictionary) {
            addToDictionary(number.clear().appendLong(Long.reverseBytes(value)));
        } else {
            plain.appendLong(Long.reverseBytes(value));
        }
    }

    /** Returns false if the page is known to have the value already. */
    boolean addBytes(Bytes value) {
        if (usesDictionary) {
            return addToDictionary(value);
        }
        appendPlain(value.array(), 0, value.length());
        return true;
    }

    /** Whether the page should end. */
    boolean isFull(int pageBytes) {
        return usesDictionary ? isDictionaryFull() : plain.length() >= pageBytes;
    }

    long memoryBytes() {
        return plain.length() + dictionary.memoryBytes() + (usesDictionary ? (long) count * Integer.BYTES : 0);
    }

    Encoded endPage() throws IOException {
        Encoded encoded = usesDictionary ? numbered() : takePlain();
        usesDictionary &= !isDictionaryFull();
        count = 0;
        plainBytes = 0;
        page++;
        return encoded;
    }

    /** Comes after the last page has ended. */
    void writeDictionary(PageWriter pages) throws IOException {
        if (dictionary.size() > 0) {
            for (int i = 0; i < dictionary.size(); i++) {
                appendEntry(i);
            }
            pages.writeDictionaryPage(new DictionaryPage(takePlain().bytes(), dictionary.size(), Encoding.PLAIN));
        }
    }

    private boolean addToDictionary(Bytes value) {
        int found = dictionary.add(value);
        if (count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * count);
        }
        if (found == lastPages.length) {
            lastPages = Arrays.copyOf(lastPages, 2 * found);
        }
        numbers[count++] = found;
        plainBytes += value.length() + (hasLengths ? Integer.BYTES : 0);
        boolean isNew = lastPages[found] != page;
        lastPages[found] = page;
        return isNew;
    }

    private boolean isDictionaryFull() {
        return dictionary.memoryBytes() >= dictionaryLimit;
    }

    private Encoded numbered() throws IOException {
        int width = BytesUtils.getWidthFromMaxInt(Math.max(0, dictionary.size() - 1));
        RunLengthBitPackingHybridEncoder runs = new RunLengthBitPackingHybridEncoder(
                width,
                FIRST_CAPACITY,
                Math.max(FIRST_CAPACITY, dictionaryLimit),
                HeapByteBufferAllocator.getInstance());
        for (int i = 0; i < count; i++) {
            runs.writeInt(numbers[i]);
        }
        BytesInput bytes = BytesInput.concat(BytesInput.from(new byte[] {(byte) width}), runs.toBytes());
        long entryBytes = dictionary.contentBytes() + (hasLengths ? (long) dictionary.size() * Integer.BYTES : 0);
        if (page > 1 || bytes.size() + entryBytes < plainBytes) {
            return new Encoded(bytes, Encoding.RLE_DICTIONARY);
        }
        for (int i = 0; i < count; i++) {
            appendEntry(numbers[i]);
        }
        dictionary.clear();
        usesDictionary = false;
        return takePlain();
    }

    private Encoded takePlain() {
        Encoded encoded = new Encoded(BytesInput.from(plain.array(), 0, plain.length()), Encoding.PLAIN);
        plain.clear();
        return encoded;
    }

    private void appendEntry(int index) {
        dictionary.read(index, entry);
        appendPlain(entry.array(), entry.position(), entry.remaining());
    }

    private void appendPlain(byte[] source, int offset, int length) {
        if (hasLengths) {
            plain.appendInt(Integer.reverseBytes(length));
        }
        plain.append(source, offset, length);
    }
}
