package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** The fields of a text between delimiters. */
public final class StringFields implements SetIterator {
    private Cell[] arguments = {};
    /** The offset of the next field, or -1 if none is left. */
    private int start = -1;

    private StringFields() {}

    @SetReturning(
            value = {"string_to_table(text, text) -> text", "string_to_table(text, text, text) -> text"},
            acceptsNull = true,
            doc =
                    "The fields between delimiters, or the characters if the delimiter is null. One equal to the third is null.")
    public static SetIterator fields() {
        return new StringFields();
    }

    @Override
    public void start(Cell[] newArguments) {
        arguments = newArguments;
        start = arguments[0].isNull() || arguments[0].bytes().isEmpty() ? -1 : 0;
    }

    @Override
    public boolean next(Cell out) {
        if (start < 0) {
            return false;
        }
        Bytes text = arguments[0].bytes();
        Cell delimiter = arguments[1];
        int end = delimiter.isNull()
                ? Unit.CODE_POINT.advance(text, start, 1)
                : Search.fieldEnd(text, delimiter.bytes(), start);
        Bytes field = out.startBytes().append(text.array(), start, end - start);
        if (arguments.length > 2 && !arguments[2].isNull() && field.contentEquals(arguments[2].bytes())) {
            out.setNull();
        }
        start = end == text.length()
                ? -1
                : end + (delimiter.isNull() ? 0 : delimiter.bytes().length());
        return true;
    }
}
