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

    static RecordDecoder of(Selection selection, SchemaCursor schemas, DecodedRows rows) {
        return switch (selection.source().changes().kind()) {
            case PLAIN -> plain(selection, schemas, rows);
            case UPSERT -> new UpsertDecoder(selection, schemas, rows);
            case DEBEZIUM -> new DebeziumDecoder(selection, schemas, rows);
        };
    }

    private static RecordDecoder plain(Selection selection, SchemaCursor schemas, DecodedRows rows) {
        FieldValues values = selection.newValues();
        Format.Decoder format = selection.source().valueFormat().newDecoder(values, schemas);
        RowWriter writer = new RowWriter(selection, format, rows);
        return (partition, record) -> {
            String malformed = record.valueLength() < 0
                    ? Format.Decoder.NO_VALUE
                    : format.decode(record.array(), record.valueStart(), record.valueLength());
            if (malformed == null) {
                writer.put(values, partition, record);
            }
            return malformed;
        };
    }
}
