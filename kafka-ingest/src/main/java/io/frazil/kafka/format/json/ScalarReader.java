package io.frazil.kafka.format.json;

import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;

/** Reads a string, number or boolean from its text. */
abstract class ScalarReader implements ValueReader {
    /** Takes valid UTF-8, without quotes or escapes. */
    abstract void parse(byte[] text, int start, int length, boolean isNumber, Cell out);

    @Override
    public final void read(JsonScanner json, Cell out) {
        boolean isNumber = json.peek() == '-' || Ascii.isDigit(json.peek());
        json.loadScalar();
        parse(json.scalar(), json.scalarStart(), json.scalarLength(), isNumber, out);
    }
}
