package io.frazil.kafka.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.SourceColumn;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one INCLUDE column from record after record. */
final class IncludedColumn {
    private static final int MICROS_PER_MILLISECOND = 1000;

    private final SourceColumn.Part part;
    private final boolean isText;
    private final byte @Nullable [] headerName;
    private final Format.Decoder format;
    private final Cell value = new Cell();
    private final Cell header = new Cell();
    private final Cell member = new Cell();

    IncludedColumn(SourceColumn column, Format.Decoder format) {
        this.format = format;
        part = column.part();
        isText = column.type().kind() != TypeKind.BYTEA;
        String name = column.header();
        headerName = name == null ? null : name.getBytes(UTF_8);
    }

    String partName() {
        return part.name().toLowerCase(Locale.ROOT);
    }

    /** The column's value, valid until the next call. Throws if its type cannot hold what the record has. */
    Cell read(int partition, BatchRecords record) {
        return switch (part) {
            case KEY -> set(value, isText, record, record.keyStart(), record.keyLength());
            case PARTITION -> value.setLong(partition);
            case OFFSET -> value.setLong(record.offset());
            case TIMESTAMP -> readTimestamp(record.timestamp());
            case HEADER -> headerName == null ? readAllHeaders(record) : readHeader(record, headerName);
            case PAYLOAD -> {
                format.decodeWhole(record.array(), record.valueStart(), record.valueLength(), value);
                yield value;
            }
            case FIELD, COMPUTED -> throw new IllegalStateException(part + " is not an included column");
        };
    }

    private Cell readTimestamp(long milliseconds) {
        if (milliseconds > Timestamps.MAX / MICROS_PER_MILLISECOND) {
            throw Timestamps.outOfRange();
        }
        return milliseconds < 0 ? value.setNull() : value.setLong(milliseconds * MICROS_PER_MILLISECOND);
    }

    /** Of several headers with one name the last counts, as in Kafka's clients. */
    private Cell readHeader(BatchRecords record, byte[] name) {
        int start = 0;
        int length = -1;
        record.rewindHeaders();
        while (record.nextHeader()) {
            int keyStart = record.headerKeyStart();
            if (Arrays.equals(record.array(), keyStart, keyStart + record.headerKeyLength(), name, 0, name.length)) {
                start = record.headerValueStart();
                length = record.headerValueLength();
            }
        }
        return set(value, isText, record, start, length);
    }

    private Cell readAllHeaders(BatchRecords record) {
        Bytes array = value.startBytes();
        record.rewindHeaders();
        while (record.nextHeader()) {
            Bytes struct = header.startBytes();
            RowForm.write(set(member, true, record, record.headerKeyStart(), record.headerKeyLength()), false, struct);
            RowForm.write(
                    set(member, false, record, record.headerValueStart(), record.headerValueLength()), false, struct);
            RowForm.write(header, false, array);
        }
        return value;
    }

    private static Cell set(Cell target, boolean isText, BatchRecords record, int start, int length) {
        if (length < 0) {
            return target.setNull();
        }
        if (isText) {
            Utf8.validate(record.array(), start, length);
        }
        target.startBytes().append(record.array(), start, length);
        return target;
    }
}
