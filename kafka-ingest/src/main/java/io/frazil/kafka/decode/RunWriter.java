package io.frazil.kafka.decode;

import io.frazil.core.batch.Column;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.DecodedBatch.State;
import io.frazil.kafka.source.SentRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code FORMAT PLAIN} in an encoding that converts runs of records. A row gets its fields when its run ends. */
final class RunWriter implements RecordDecoder {
    private final Format.RunDecoder format;
    private final DecodedRows rows;
    private final RowWriter included;
    private final FieldColumn[] fields;
    private final BatchRecords records;
    /** Of the run's records that have a bad value, by their place. */
    private final Map<Integer, SentRecord> copies = new HashMap<>();
    /** Where each record of the run is in its batch. */
    private int[] places = new int[16];

    private int count;

    /** It is given the records of one cursor only. */
    RunWriter(Selection selection, Format.RunDecoder format, DecodedRows rows, BatchRecords records) {
        this.format = format;
        this.rows = rows;
        this.records = records;
        included = new RowWriter(selection.withoutFields(), format, rows);
        fields = selection.columns().stream()
                .filter(selection.fields()::contains)
                .map(column -> new FieldColumn(selection, column))
                .toArray(FieldColumn[]::new);
    }

    @Override
    public @Nullable String decode(int partition, BatchRecords record) {
        String malformed = RecordDecoder.decodeValue(format, record);
        if (malformed == null) {
            if (count == places.length) {
                places = Arrays.copyOf(places, 2 * count);
            }
            places[count++] = record.place();
            included.putIncluded(partition, record);
            if (format.isFull()) {
                finish();
            }
        }
        return malformed;
    }

    @Override
    public void finish() {
        if (count > 0) {
            for (FieldColumn column : fields) {
                column.append();
            }
            format.clear();
            copies.clear();
            count = 0;
        }
    }

    private final class FieldColumn implements Format.Gaps {
        private final int index;
        private final int field;
        private final String name;
        /** For each field of a struct that is not wanted whole, its column if it is wanted. */
        private final @Nullable Column[] parts;

        FieldColumn(Selection selection, int index) {
            this.index = index;
            field = selection.fields().indexOf(index);
            name = selection.source().columns().get(index).name();
            List<Integer> wanted = selection.parts().getOrDefault(index, List.of());
            parts = new Column
                    [wanted.isEmpty()
                            ? 0
                            : rows.all().column(index).type().fields().size()];
            for (int part : wanted) {
                parts[part] = rows.decodedField(index, part);
            }
        }

        void append() {
            if (parts.length == 0) {
                format.append(field, rows.all().column(index), this);
            } else {
                format.appendParts(field, parts, this);
            }
        }

        @Override
        public void missing(int record) {
            rows.mark(rowOf(record), index, State.MISSING);
        }

        @Override
        public void bad(int record, String problem) {
            SentRecord copy = copies.computeIfAbsent(places[record], place -> RecordCopies.of(records.at(place)));
            rows.addBadValue(rowOf(record), copy, index, RowWriter.reason(name, problem));
        }

        private int rowOf(int record) {
            return rows.all().size() - count + record;
        }
    }
}
