package io.frazil.kafka.decode;

import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Framing;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.value.WholeNumbers;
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

    /** For a key of one integer, which Kafka's own serializers write in binary. */
    private final @Nullable WholeNumbers integer;

    private final boolean namesSchemas;

    RecordKey(Selection selection, Format encoding, SchemaCursor schemas) {
        values = selection.newKeyValues();
        places = selection.placesOfKey();
        format = places.length == 0 ? null : encoding.newKeyDecoder(values, schemas);
        text = places.length == 1 ? TextForm.of(values.fields().get(0).type(), ZoneOffset.UTC) : null;
        integer = places.length == 1 ? integerOf(values.fields().get(0).type()) : null;
        namesSchemas = !selection.source().encode().equals("json");
    }

    private static @Nullable WholeNumbers integerOf(SqlType type) {
        return switch (type.kind()) {
            case INT2, INT4, INT8 -> new WholeNumbers(type);
            default -> null;
        };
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
        if (text != null && (malformed != null || isJsonOfNoKey(record))) {
            if (integer != null && isBinaryInteger(record)) {
                return readBinary(integer, record);
            }
            if (isBare(record)) {
                return readBare(text, record);
            }
        }
        return malformed != null || isComplete(values)
                ? malformed
                : "the record's key lacks a column of the primary key";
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

    /** Text such as {@code null} or {@code [1]} is JSON only by chance. */
    private boolean isJsonOfNoKey(BatchRecords record) {
        byte first = byteOf(record, 0);
        return (first == 'n' || first == '[')
                && (values.problem(0) != null || values.cell(0).isNull());
    }

    /** A key that starts as an object or a registry's framing does is meant as one. A name in braces is neither. */
    private static boolean isBare(BatchRecords record) {
        byte first = byteOf(record, 0);
        return first == '{' ? Character.isLetterOrDigit(byteOf(record, 1)) : first != 0;
    }

    /** Four or eight bytes, of which the first starts no text, and which cannot name a schema. No schema has id 0. */
    private boolean isBinaryInteger(BatchRecords record) {
        int length = record.keyLength();
        byte first = byteOf(record, 0);
        return (length == Integer.BYTES || length == Long.BYTES)
                && first >= -1
                && first < ' '
                && (first < '\t' || first > '\r')
                && !(namesSchemas
                        && Framing.isFramed(record.array(), record.keyStart(), length)
                        && Framing.schemaId(record.array(), record.keyStart()) != 0);
    }

    private static byte byteOf(BatchRecords record, int index) {
        return index < record.keyLength() ? record.array()[record.keyStart() + index] : (byte) ' ';
    }

    private @Nullable String readBinary(WholeNumbers range, BatchRecords record) {
        long number = byteOf(record, 0);
        for (int index = 1; index < record.keyLength(); index++) {
            number = (number << Byte.SIZE) | (byteOf(record, index) & 0xff);
        }
        try {
            values.cell(0).setLong(range.check(number));
            values.setProblem(0, null);
            return null;
        } catch (SqlException e) {
            return describe(e);
        }
    }

    private @Nullable String readBare(TextForm form, BatchRecords record) {
        try {
            Utf8.validate(record.array(), record.keyStart(), record.keyLength());
            form.parse(record.array(), record.keyStart(), record.keyLength(), values.cell(0));
            values.setProblem(0, null);
            return null;
        } catch (SqlException e) {
            return describe(e);
        }
    }

    private String describe(SqlException problem) {
        return "column \"" + values.fields().get(0).name() + "\" " + FieldValues.describe("the record's key", problem);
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
