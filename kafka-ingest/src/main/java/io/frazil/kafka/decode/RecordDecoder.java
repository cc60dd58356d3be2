package io.frazil.kafka.decode;

import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.record.BatchRecords;
import org.jspecify.annotations.Nullable;

/** Turns one record after another into rows, by the word after FORMAT. */
interface RecordDecoder {
    /** Adds a record's rows, and returns null; or adds none, and returns why the record is malformed. */
    @Nullable
    String decode(int partition, BatchRecords record);

    /** Completes the rows. It is called before they are read, and before the records' cursor leaves its batch. */
    default void finish() {}

    /** A decoder for the records of one cursor. */
    static RecordDecoder of(Selection selection, SchemaCursor schemas, DecodedRows rows, BatchRecords records) {
        return switch (selection.source().changes().kind()) {
            case PLAIN -> plain(selection, schemas, rows, records);
            case UPSERT -> new UpsertDecoder(selection, schemas, rows);
            case DEBEZIUM -> new DebeziumDecoder(selection, schemas, rows);
        };
    }

    /** Returns why the value is malformed, if it is. */
    static @Nullable String decodeValue(Format.Decoder format, BatchRecords record) {
        return record.valueLength() < 0
                ? Format.Decoder.NO_VALUE
                : format.decode(record.array(), record.valueStart(), record.valueLength());
    }

    private static RecordDecoder plain(
            Selection selection, SchemaCursor schemas, DecodedRows rows, BatchRecords records) {
        FieldValues values = selection.newValues();
        Format encoding = selection.source().valueFormat();
        Format.RunDecoder runs = encoding.newRunDecoder(values);
        if (runs != null) {
            return new RunWriter(selection, runs, rows, records);
        }
        Format.Decoder format = encoding.newDecoder(values, schemas);
        RowWriter writer = new RowWriter(selection, format, rows);
        return (partition, record) -> {
            String malformed = decodeValue(format, record);
            if (malformed == null) {
                writer.put(values, partition, record);
            }
            return malformed;
        };
    }
}
