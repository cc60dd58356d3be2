package io.frazil.kafka.decode;

import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Change;
import org.jspecify.annotations.Nullable;

/** FORMAT UPSERT: a value is a row, and a record without one deletes the row with its key. */
final class UpsertDecoder implements RecordDecoder {
    private final FieldValues values;
    private final Format.Decoder format;
    private final RecordKey key;
    private final RowWriter writer;

    /** A console producer cannot send a null value, and no JSON or framed value is empty. */
    private final boolean deletesIfEmpty;

    UpsertDecoder(Selection selection, SchemaCursor schemas, DecodedRows rows) {
        Format encoding = selection.source().valueFormat();
        values = selection.newValues();
        format = encoding.newDecoder(values, schemas);
        key = new RecordKey(selection, encoding, schemas);
        writer = new RowWriter(selection, format, rows);
        deletesIfEmpty = selection.source().encode().equals("json");
    }

    @Override
    public @Nullable String decode(int partition, BatchRecords record) {
        if (record.valueLength() < 0 || (record.valueLength() == 0 && deletesIfEmpty)) {
            String unusable = key.read(record);
            if (unusable != null) {
                return "the tombstone names no row: " + unusable;
            }
            writer.key(Change.DELETE, key.values(), partition, record);
            return null;
        }
        String malformed = format.decode(record.array(), record.valueStart(), record.valueLength());
        if (malformed == null) {
            key.complete(values, record);
            writer.put(values, partition, record);
        } else {
            key.writeIfUsable(Change.UNKNOWN, writer, partition, record);
        }
        return malformed;
    }
}
