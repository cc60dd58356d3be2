package io.frazil.kafka.format.value;

import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import java.time.ZoneOffset;

/** Reads a string of a record, which is valid text, as a column's type. */
public interface TextParser {
    void parse(byte[] text, int start, int length, Cell out);

    /** As SQL reads text, but with the rules of JSON records for whole numbers and for times. */
    static TextParser of(SqlType type, EpochUnit unit) {
        return switch (type.kind()) {
            case INT2, INT4, INT8 -> {
                WholeNumbers numbers = new WholeNumbers(type);
                yield (text, start, length, out) -> out.setLong(numbers.parse(text, start, length));
            }
            case DATE, TIMESTAMP, TIMESTAMPTZ -> {
                TimeParser times = new TimeParser(type, unit);
                yield (text, start, length, out) -> times.parse(text, start, length, false, out);
            }
            default -> TextForm.of(type, ZoneOffset.UTC)::parse;
        };
    }
}
