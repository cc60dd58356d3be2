package io.frazil.kafka.decode;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Change;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a primary key from the keys of records. */
final class RecordKey {
    private final FieldValues values;
    private final int[] places;

    /** Null if the primary key has only INCLUDE columns. */
    private final Format.@Nullable Decoder format;

    /** For a key of one field, which most producers write as bare text whatever their values are. */
    private final @Nullable TextForm text;

    RecordKey(Selection selection, Format encoding, SchemaCursor schemas) {
        values = selection.newKeyValues();
        places = selection.placesOfKey();
        format = places.length == 0 ? null : encoding.newKeyDecoder(values, schemas);
        text = places.length == 1 ? TextForm.of(values.fields().get(0).type(), ZoneOffset.UTC) : null;
    }

    /** Whether every field of a key has a value, be it a bad one. */
    static boolean isComplete(FieldValues key) {
        for (int field = 0; field < key.fields().size(); field++) {
            if (isLacking(key, field)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isLacking(FieldValues row, int field) {
        return row.problem(field) == null && row.cell(field).isNull();
    }

    FieldValues values() {
        return values;
    }

    /** Fills {@link #values}, and returns null; or returns why the record's key is not the table's. */
    @Nullable
    String read(BatchRecords record) {
        if (record.keyLength() < 0) {
            return format == null ? null : "the record has no key";
        }
        String malformed = format == null ? null : format.decode(record.array(), record.keyStart(), record.keyLength());
        if (malformed != null) {
            return text != null && isBare(record) ? readBare(text, record) : malformed;
        }
        return isComplete(values) ? null : "the record's key lacks a column of the primary key";
    }

    /** Adds a row with the record's key, unless that is not a good key of the table. */
    void writeIfUsable(Change change, RowWriter writer, int partition, BatchRecords record) {
        boolean isUsable = record.keyLength() >= 0 && read(record) == null;
        for (int field = 0; field < places.length; field++) {
            isUsable &= values.problem(field) == null;
        }
        if (isUsable) {
            writer.key(change, values, partition, record);
        }
    }

    /** A key that starts as an object or a registry's framing does is meant as one. */
    private static boolean isBare(BatchRecords record) {
        byte first = record.keyLength() == 0 ? (byte) ' ' : record.array()[record.keyStart()];
        return first != 0 && first != '{';
    }

    private @Nullable String readBare(TextForm form, BatchRecords record) {
        try {
            Utf8.validate(record.array(), record.keyStart(), record.keyLength());
            form.parse(record.array(), record.keyStart(), record.keyLength(), values.cell(0));
            values.setProblem(0, null);
            return null;
        } catch (SqlException e) {
            return "column \"" + values.fields().get(0).name() + "\" " + FieldValues.describe("the record's key", e);
        }
    }

    /** Takes from the record's key the columns of the primary key that a row from its value lacks. */
    void complete(FieldValues row, BatchRecords record) {
        boolean hasRead = false;
        for (int field = 0; field < places.length; field++) {
            if (isLacking(row, places[field])) {
                if (!hasRead && read(record) != null) {
                    return;
                }
                hasRead = true;
                row.cell(places[field]).set(values.cell(field));
                row.setProblem(places[field], values.problem(field));
            }
        }
    }
}
