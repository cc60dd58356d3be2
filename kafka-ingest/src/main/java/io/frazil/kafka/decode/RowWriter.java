package io.frazil.kafka.decode;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Column;
import io.frazil.core.error.SqlException;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Change;
import io.frazil.kafka.source.DecodedBatch.State;
import io.frazil.kafka.source.SentRecord;
import io.frazil.kafka.source.SourceColumn;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Makes rows from the fields that a format has decoded and the INCLUDE columns, and notes each value that is bad. */
final class RowWriter {
    private final DecodedRows rows;
    private final Output[] outputs;
    private final BitSet unchanged = new BitSet();
    private @Nullable SentRecord copy;

    /**
     * A column that is read.
     *
     * @param field its index among the fields of the value, unless it is {@code included}
     * @param keyField its index among the fields that are in the key, if it is one
     */
    private record Output(
            int index,
            String name,
            Column target,
            boolean inKey,
            int field,
            int keyField,
            @Nullable IncludedColumn included) {}

    RowWriter(Selection selection, Format.Decoder format, DecodedRows rows) {
        this.rows = rows;
        outputs = selection.columns().stream()
                .map(index -> {
                    SourceColumn column = selection.source().columns().get(index);
                    int field = selection.fields().indexOf(index);
                    return new Output(
                            index,
                            column.name(),
                            rows.all().column(index),
                            selection.source().changes().key().contains(index),
                            field,
                            selection.keyFields().indexOf(index),
                            field < 0 ? new IncludedColumn(column, format) : null);
                })
                .toArray(Output[]::new);
    }

    /** Says that the next {@link #put} leaves a field as it is stored. */
    void leaveUnchanged(int field) {
        unchanged.set(field);
    }

    void put(FieldValues values, int partition, BatchRecords record) {
        for (Output output : outputs) {
            if (output.included != null) {
                appendIncluded(output, output.included, partition, record);
            } else if (unchanged.get(output.field)) {
                output.target.appendNull();
                rows.mark(output.index, State.UNCHANGED);
            } else {
                appendField(output, values, output.field, record);
            }
        }
        unchanged.clear();
        endRow(Change.PUT, record);
    }

    /** Adds a row for a writer whose selection has no fields. */
    void putIncluded(int partition, BatchRecords record) {
        for (Output output : outputs) {
            appendIncluded(output, requireNonNull(output.included), partition, record);
        }
        endRow(Change.PUT, record);
    }

    /** Adds a row that has only a key, whose fields are in {@code key}. */
    void key(Change change, FieldValues key, int partition, BatchRecords record) {
        for (Output output : outputs) {
            if (!output.inKey) {
                output.target.appendNull();
            } else if (output.included != null) {
                appendIncluded(output, output.included, partition, record);
            } else {
                appendField(output, key, output.keyField, record);
            }
        }
        endRow(change, record);
    }

    void truncate(BatchRecords record) {
        for (Output output : outputs) {
            output.target.appendNull();
        }
        endRow(Change.TRUNCATE, record);
    }

    private void endRow(Change change, BatchRecords record) {
        copy = null;
        rows.endRow(change, record);
    }

    private void appendField(Output output, FieldValues values, int field, BatchRecords record) {
        String problem = values.problem(field);
        if (problem != null) {
            appendBad(output, problem, record);
            return;
        }
        output.target.append(values.cell(field));
        if (!values.isPresent(field)) {
            rows.mark(output.index, State.MISSING);
        }
    }

    private void appendIncluded(Output output, IncludedColumn included, int partition, BatchRecords record) {
        try {
            output.target.append(included.read(partition, record));
        } catch (SqlException e) {
            appendBad(output, FieldValues.describe("the record's " + included.partName(), e), record);
        }
    }

    private void appendBad(Output output, String problem, BatchRecords record) {
        output.target.appendNull();
        copy = copy == null ? RecordCopies.of(record) : copy;
        rows.addBad(record.offset(), copy, output.index, reason(output.name, problem));
    }

    static String reason(String column, String problem) {
        return "column \"" + column + "\" " + problem;
    }
}
