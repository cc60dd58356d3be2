package io.frazil.kafka.decode;

import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * FORMAT DEBEZIUM. Of {@code before} only the key is read, because the table has the rest, and an upstream table need
 * not send it.
 */
final class DebeziumDecoder implements RecordDecoder {
    private static final List<Field> ENVELOPE = List.of(
            new Field("op", SqlType.TEXT), new Field("before", SqlType.JSONB), new Field("after", SqlType.JSONB));
    private static final int OPERATION = 0;
    private static final int BEFORE = 1;
    private static final int AFTER = 2;

    private final FieldValues envelope = new FieldValues(ENVELOPE, field -> true);
    private final FieldValues before;
    private final FieldValues after;
    private final int[] placesOfKey;
    private final Format.Decoder format;
    private final RecordKey key;
    private final Placeholders placeholders;
    private final RowWriter writer;

    DebeziumDecoder(Selection selection, SchemaCursor schemas, DecodedRows rows) {
        Format encoding = selection.source().valueFormat();
        before = selection.newKeyValues();
        after = selection.newValues();
        envelope.nest(BEFORE, before);
        envelope.nest(AFTER, after);
        placesOfKey = selection.placesOfKey();
        format = encoding.newDecoder(envelope, schemas);
        key = new RecordKey(selection, encoding, schemas);
        placeholders = new Placeholders(after);
        writer = new RowWriter(selection, format, rows);
    }

    @Override
    public @Nullable String decode(int partition, BatchRecords record) {
        String malformed = record.valueLength() <= 0
                ? Format.Decoder.NO_VALUE
                : format.decode(record.array(), record.valueStart(), record.valueLength());
        if (Format.Decoder.NO_VALUE.equals(malformed)) {
            // It repeats the deletion before it, which compaction may have removed.
            key.writeIfUsable(Change.DELETE, writer, partition, record);
            return null;
        }
        String unusable = malformed != null ? malformed : event(partition, record);
        if (unusable != null) {
            key.writeIfUsable(Change.UNKNOWN, writer, partition, record);
        }
        return unusable;
    }

    private @Nullable String event(int partition, BatchRecords record) {
        for (int field = 0; field < ENVELOPE.size(); field++) {
            if (envelope.problem(field) != null) {
                return "\"" + ENVELOPE.get(field).name() + "\" " + envelope.problem(field);
            }
        }

        Cell operation = envelope.cell(OPERATION);
        if (operation.isNull()) {
            return "the value is not a Debezium change event: it has no \"op\"";
        }
        return switch (operation.bytes().length() == 1 ? operation.bytes().byteAt(0) : 0) {
            case 'r', 'c', 'u' -> put(partition, record);
            case 'd' -> delete(partition, record);
            case 't' -> {
                writer.truncate(record);
                yield null;
            }
            default -> "\"op\" is not one of r, c, u, d and t";
        };
    }

    private @Nullable String put(int partition, BatchRecords record) {
        if (envelope.cell(AFTER).isNull()) {
            return "the change event has no \"after\"";
        }
        key.complete(after, record);
        if (changesKey()) {
            writer.key(Change.OLD_KEY, before, partition, record);
        }
        for (int field = 0; field < after.fields().size(); field++) {
            if (placeholders.isIn(field)) {
                writer.leaveUnchanged(field);
            }
        }
        writer.put(after, partition, record);
        return null;
    }

    private @Nullable String delete(int partition, BatchRecords record) {
        boolean isNamed = RecordKey.isComplete(before);
        String unusable = isNamed ? null : key.read(record);
        if (unusable != null) {
            return "the deletion names no row: \"before\" lacks the primary key, and " + unusable;
        }
        writer.key(Change.DELETE, isNamed ? before : key.values(), partition, record);
        return null;
    }

    private boolean changesKey() {
        if (!RecordKey.isComplete(before)) {
            return false;
        }
        for (int field = 0; field < placesOfKey.length; field++) {
            Cell old = before.cell(field);
            Cell now = after.cell(placesOfKey[field]);
            boolean isSame = before.fields().get(field).type().isWord()
                    ? old.getLong() == now.getLong()
                    : old.bytes().contentEquals(now.bytes());
            if (!isSame || before.problem(field) != null) {
                return true;
            }
        }
        return false;
    }
}
