package io.frazil.kafka.format.json;

import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import org.jspecify.annotations.Nullable;

/** Reads an object as a row, whose fields are good or bad each on its own. */
final class RowSpans extends SpanReader {
    private final FieldValues row;
    private final @Nullable SpanReader[] readers;

    RowSpans(int slot, Shape shape, FieldValues row) {
        super(slot);
        this.row = row;
        readers = shape.readers();
    }

    @Override
    void convert(JsonScanner json, long[] spans, int base, Cell out) {
        if (Span.kind(spans[base + slot]) != Span.OBJECT) {
            throw JsonScanner.mismatch("an object");
        }
        convertMembers(json, spans, base);
        out.startBytes();
    }

    /** Sets those fields of the row that the object has. */
    void convertMembers(JsonScanner json, long[] spans, int base) {
        for (int field = 0; field < readers.length; field++) {
            SpanReader reader = readers[field];
            if (reader != null && spans[base + reader.slot] != Span.ABSENT) {
                row.setProblem(field, reader.read(json, spans, base, row.cell(field)));
            }
        }
    }
}
