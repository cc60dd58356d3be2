package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import java.time.ZoneOffset;

/** Reads a whole number however it is written: {@code 1000}, {@code "1000"}, {@code 1000.0} or {@code 1e3}. */
final class IntegerReader implements ValueReader {
    private final TextForm form;
    private final String typeName;
    private final long greatest;
    private final Decimal number = new Decimal();

    IntegerReader(SqlType type) {
        form = TextForm.of(type, ZoneOffset.UTC);
        typeName = type.toString();
        greatest = switch (type.kind()) {
            case INT2 -> Short.MAX_VALUE;
            case INT4 -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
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
        } else if (isWhole(json)) {
            out.setLong(number.toLong(-greatest - 1, greatest, typeName));
        } else {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "a whole number is expected");
        }
    }

    private boolean isWhole(JsonScanner json) {
        try {
            number.parse(json.scalar(), json.scalarStart(), json.scalarLength());
        } catch (SqlException notANumber) {
            return false;
        }
        return number.isFinite() && number.trimScale().scale() == 0;
    }
}
