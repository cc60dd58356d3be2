package io.frazil.kafka.format.json;

import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.value.WholeNumbers;
import java.time.ZoneOffset;

/** Reads a whole number however it is written: {@code 1000}, {@code "1000"}, {@code 1000.0} or {@code 1e3}. */
final class IntegerReader implements ValueReader {
    private final TextForm form;
    private final long greatest;
    private final WholeNumbers numbers;

    IntegerReader(SqlType type) {
        form = TextForm.of(type, ZoneOffset.UTC);
        numbers = new WholeNumbers(type);
        greatest = numbers.greatest();
    }

    /** How far from zero a value may be. */
    long greatest() {
        return greatest;
    }

    @Override
    public void read(JsonScanner json, Cell out) {
        long plain = json.passPlainInteger(greatest);
        if (plain == JsonScanner.NOT_PLAIN) {
            readAnySpelling(json, out);
        } else {
            out.setLong(plain);
        }
    }

    private void readAnySpelling(JsonScanner json, Cell out) {
        boolean isString = json.peek() == '"';
        json.loadScalar();
        int end = json.scalarStart() + json.scalarLength();
        if (!isString && Ascii.skipDigits(json.scalar(), json.scalarStart() + 1, end) == end) {
            form.parse(json.scalar(), json.scalarStart(), json.scalarLength(), out);
        } else {
            out.setLong(numbers.parse(json.scalar(), json.scalarStart(), json.scalarLength()));
        }
    }
}
