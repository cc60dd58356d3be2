package io.frazil.kafka.decode;

import io.frazil.core.batch.Column;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import io.frazil.kafka.format.WriterSchemas;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one record into a row, or into the reasons why it or some of its values are bad. */
final class RecordDecoder {
    private final DecodedRows rows;
    private final FieldValues values;
    private final SchemaCursor schemas;
    private final Format.Decoder format;
    private final Output[] outputs;

    /**
     * A column that is read.
     *
     * @param field its index among the fields of the value, unless it is {@code included}
     */
    private record Output(
            int index,
            SourceColumn column,
            Column target,
            int field,
            @Nullable IncludedColumn included) {}

    /** Decodes {@code columns}, which are sorted, into {@code rows}. */
    RecordDecoder(SourceDefinition source, int[] columns, WriterSchemas known, DecodedRows rows) {
        schemas = new SchemaCursor(known);
        this.rows = rows;
        List<Field> all = source.fields();
        List<Integer> declared = IntStream.range(0, all.size())
                .filter(index -> source.columns().get(index).part() == SourceColumn.Part.FIELD)
                .boxed()
                .toList();
        values = new FieldValues(
                declared.stream().map(all::get).toList(),
                field -> Arrays.binarySearch(columns, declared.get(field)) >= 0);
        format = source.valueFormat().newDecoder(values, schemas);
        outputs = new Output[columns.length];
        for (int i = 0; i < columns.length; i++) {
            SourceColumn column = source.columns().get(columns[i]);
            int field = declared.indexOf(columns[i]);
            IncludedColumn included = field < 0 ? new IncludedColumn(column, format) : null;
            outputs[i] = new Output(columns[i], column, rows.column(columns[i]), field, included);
        }
    }

    void decode(int partition, BatchRecords record) {
        schemas.moveTo(partition, record.offset());
        String malformed = record.valueLength() < 0
                ? "the value is null"
                : format.decode(record.array(), record.valueStart(), record.valueLength());
        if (malformed != null) {
            rows.addBad(new BadRecord(partition, record.offset(), valueOf(record), BadRecord.WHOLE_RECORD, malformed));
            return;
        }
        byte[] value = null;
        for (Output output : outputs) {
            String problem = output.included == null
                    ? appendField(output)
                    : append(output.included, output.target, partition, record);
            if (problem != null) {
                output.target.appendNull();
                value = value == null ? valueOf(record) : value;
                String reason = "column \"" + output.column.name() + "\" " + problem;
                rows.addBad(new BadRecord(partition, record.offset(), value, output.index, reason));
            }
        }
        rows.endRow();
    }

    private @Nullable String appendField(Output output) {
        String problem = values.problem(output.field);
        if (problem != null) {
            return problem;
        }
        Cell cell = values.cell(output.field);
        if (cell.isNull() && output.column.notNull()) {
            return "is NOT NULL, but its value is null or missing";
        }
        output.target.append(cell);
        return null;
    }

    private static @Nullable String append(IncludedColumn included, Column target, int partition, BatchRecords record) {
        try {
            target.append(included.read(partition, record));
            return null;
        } catch (SqlException e) {
            return FieldValues.describe("the record's " + included.partName(), e);
        }
    }

    private static byte @Nullable [] valueOf(BatchRecords record) {
        return record.valueLength() < 0
                ? null
                : Arrays.copyOfRange(record.array(), record.valueStart(), record.valueStart() + record.valueLength());
    }
}
