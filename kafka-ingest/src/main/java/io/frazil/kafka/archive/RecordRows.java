package io.frazil.kafka.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayReader;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.StructReader;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.record.BatchRecords;
import java.util.Arrays;
import java.util.List;

/**
 * Turns records into rows and back, exactly. For one thread. This mapping is a file format.
 *
 * <p>The columns cannot hold a time outside the years 1970 to 9999, or a header name that is not text. The row of such a
 * record begins with the header {@code frazil.original}, whose value is the time, in 8 bytes, and the headers as Kafka
 * encodes them. So does the row of a record that has a header of that name itself.
 */
public final class RecordRows {
    private static final SqlType HEADER =
            SqlType.structOf(List.of(new Field("key", SqlType.TEXT), new Field("value", SqlType.BYTEA)));

    public static final List<Field> COLUMNS = List.of(
            new Field("partition", SqlType.INT4),
            new Field("offset", SqlType.INT8),
            new Field("timestamp", SqlType.TIMESTAMPTZ),
            new Field("key", SqlType.BYTEA),
            new Field("value", SqlType.BYTEA),
            new Field("headers", SqlType.arrayOf(HEADER)));

    static final int PARTITION = 0;
    static final int OFFSET = 1;
    private static final int TIMESTAMP = 2;
    private static final int KEY = 3;
    private static final int VALUE = 4;
    private static final int HEADERS = 5;

    private static final byte[] ORIGINAL = "frazil.original".getBytes(US_ASCII);
    private static final long NO_TIME = -1;
    private static final long LAST_TIME = 253_402_300_799_999L;

    private final ArrayWriter arrayWriter = new ArrayWriter(HEADER);
    private final ArrayReader arrayReader = new ArrayReader(HEADER);
    private final StructReader structReader = new StructReader(HEADER);
    private final ByteReader in = new ByteReader();
    private final Bytes headers = new Bytes();
    private final Bytes original = new Bytes();
    private final Cell header = new Cell();
    private final Cell member = new Cell();

    /** Adds the current record as a row. */
    public void append(int partition, BatchRecords record, Batch rows) {
        long time = record.timestamp();
        rows.column(PARTITION).appendLong(partition);
        rows.column(OFFSET).appendLong(record.offset());
        if (time >= 0 && time <= LAST_TIME) {
            rows.column(TIMESTAMP).appendLong(time * 1000);
        } else {
            rows.column(TIMESTAMP).appendNull();
        }
        appendBytes(record.array(), record.keyStart(), record.keyLength(), rows.column(KEY));
        appendBytes(record.array(), record.valueStart(), record.valueLength(), rows.column(VALUE));
        headers.clear();
        if (!addHeaders(record) || time < NO_TIME || time > LAST_TIME) {
            headers.clear();
            addOriginal(record);
            addHeaders(record);
        }
        rows.column(HEADERS).appendBytes(headers);
        rows.endRow(1);
    }

    /** Appends a row's key, value and headers as Kafka encodes them, and returns its time. */
    long encode(Batch rows, int row, Bytes out) {
        encodeColumn(rows.column(KEY), row, out);
        encodeColumn(rows.column(VALUE), row, out);
        arrayReader.reset(rows.column(HEADERS).getBytes(row, headers));
        int start = out.length();
        out.appendSignedVarint(arrayReader.size());
        while (arrayReader.hasNext()) {
            structReader.reset(arrayReader.next(header).bytes());
            Bytes name = structReader.next(member).bytes();
            if (isOriginal(name.array(), 0, name.length())) {
                long time = in.reset(structReader.next(member).bytes()).readLong();
                out.truncate(start);
                out.append(in.array(), in.position(), in.remaining());
                return time;
            }
            out.appendSignedVarint(name.length()).append(name);
            if (structReader.next(member).isNull()) {
                out.appendSignedVarint(-1);
            } else {
                out.appendSignedVarint(member.bytes().length()).append(member.bytes());
            }
        }
        Column times = rows.column(TIMESTAMP);
        return times.isNull(row) ? NO_TIME : times.getLong(row) / 1000;
    }

    /** Adds the headers whose names the column can hold, and says whether that is all. */
    private boolean addHeaders(BatchRecords record) {
        boolean all = true;
        byte[] array = record.array();
        for (record.rewindHeaders(); record.nextHeader(); ) {
            int start = record.headerKeyStart();
            int length = record.headerKeyLength();
            if (isOriginal(array, start, length) || !isText(array, start, length)) {
                all = false;
            } else {
                header.startBytes();
                addMember(array, start, length);
                addMember(array, record.headerValueStart(), record.headerValueLength());
                arrayWriter.add(header, headers);
            }
        }
        return all;
    }

    private void addOriginal(BatchRecords record) {
        int count = 0;
        for (record.rewindHeaders(); record.nextHeader(); ) {
            count++;
        }
        original.clear().appendLong(record.timestamp()).appendSignedVarint(count);
        for (record.rewindHeaders(); record.nextHeader(); ) {
            original.appendSignedVarint(record.headerKeyLength())
                    .append(record.array(), record.headerKeyStart(), record.headerKeyLength())
                    .appendSignedVarint(record.headerValueLength())
                    .append(record.array(), record.headerValueStart(), Math.max(0, record.headerValueLength()));
        }
        header.startBytes();
        addMember(ORIGINAL, 0, ORIGINAL.length);
        addMember(original.array(), 0, original.length());
        arrayWriter.add(header, headers);
    }

    private void addMember(byte[] array, int start, int length) {
        if (length < 0) {
            member.setNull();
        } else {
            member.startBytes().append(array, start, length);
        }
        RowForm.write(member, false, header.bytes());
    }

    private static void appendBytes(byte[] array, int start, int length, Column column) {
        if (length < 0) {
            column.appendNull();
        } else {
            column.appendBytes(array, start, length);
        }
    }

    private static void encodeColumn(Column column, int row, Bytes out) {
        if (column.isNull(row)) {
            out.appendSignedVarint(-1);
        } else {
            out.appendSignedVarint(column.length(row));
            column.copyBytes(row, out);
        }
    }

    private static boolean isOriginal(byte[] array, int start, int length) {
        return Arrays.equals(array, start, start + length, ORIGINAL, 0, ORIGINAL.length);
    }

    private static boolean isText(byte[] array, int start, int length) {
        try {
            Utf8.validate(array, start, length);
            return true;
        } catch (SqlException e) {
            return false;
        }
    }
}
